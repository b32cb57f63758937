package dev.unknot.run;

import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.run.describe.Overlay;
import dev.unknot.run.describe.Signature;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What is known of the types of an original's result, which can differ from those described. */
final class RealTypes {
  private volatile @Nullable Signature types;
  private volatile boolean fromRun;
  private volatile boolean foretold;
  private volatile boolean glimpsed;

  /** Takes the types of a run of the original that read rows. */
  void sawRun(@Nullable Signature seen) {
    types = seen;
    fromRun = true;
  }

  /** Takes types that the original has for some bound values, or with no row to read. */
  void accept(Signature seen) {
    types = seen;
  }

  /** Whether no execution can have other types than those that are known. */
  boolean areFinal(int markers) {
    return fromRun && markers == 0;
  }

  /** Notes that a form rests on them, so that they are worth a {@link Glimpse}. */
  void foretell() {
    foretold = true;
  }

  boolean areForetold() {
    return foretold;
  }

  /** True only once, and only while a form rests on types that nothing has shown. */
  boolean claimGlimpse() {
    boolean due = foretold && !glimpsed && types == null;
    glimpsed |= due;
    return due;
  }

  /** Whether the result of a rewrite has the types that the original's would. */
  boolean admit(Signature result, Overlay overlay, Dialect dialect) throws SQLException {
    Signature known = types;
    if (known != null) {
      return result.readsLike(known);
    }
    Signature described = Signature.of(overlay.original().metaData());
    // Its temporary tables give the original other widths too, which the form is written to keep.
    return dialect.has(Meaning.RETYPES_STORED_INTEGERS)
        ? result.withoutWidths().readsLike(described.withoutWidths())
        : result.readsLike(described);
  }
}

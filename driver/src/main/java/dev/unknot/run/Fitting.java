package dev.unknot.run;

import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.run.describe.Description;
import dev.unknot.run.describe.Overlay;
import dev.unknot.run.describe.Signature;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The columns of a text and of its forms, shared by the texts that differ only in conditions. */
final class Fitting {
  final Description original;

  /** By recipe. */
  final Map<String, Description> forms = new ConcurrentHashMap<>();

  /** The types of a result of the original, which can differ from those described. */
  volatile @Nullable Signature real;

  /** Whether those come from a run that read rows. */
  volatile boolean realHadRows;

  /** Whether a form rests on them, so that they are worth a {@link Glimpse}. */
  volatile boolean foretold;

  volatile boolean glimpsed;

  private final boolean prepared;
  private final String sql;
  private final String key;

  Fitting(Query query, String key, Description original) {
    this.prepared = query.isPrepared();
    this.sql = query.sql();
    this.key = key;
    this.original = original;
  }

  boolean isFor(Query query, String columnsKey) {
    return prepared == query.isPrepared()
        && (sql.equals(query.sql()) || (key.equals(columnsKey) && !original.quotesConditions()));
  }

  /** Whether the result of a rewrite has the types that the original's would. */
  boolean admits(Signature result, Overlay overlay, Dialect dialect) throws SQLException {
    Signature known = real;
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

package dev.unknot.run;

import dev.unknot.dialect.Dialect;
import dev.unknot.ledger.Decline;
import dev.unknot.run.control.Control;
import dev.unknot.run.control.Fingerprint;
import dev.unknot.run.control.Order;
import dev.unknot.run.control.VerdictFile.Kept;
import dev.unknot.run.settings.Settings;
import org.jspecify.annotations.Nullable;

/** Ties a connection's shapes to what operators and earlier runs say about their ids. */
final class Orders {
  private final Control control;
  private final boolean takesHints;

  Orders(Control control, Settings settings) {
    this.control = control;
    this.takesHints = !settings.isMonitored();
  }

  static String idOf(Query query, Dialect dialect) {
    return Fingerprint.of(query.sql(), dialect.grammar().lexing()).id();
  }

  /** Lets a DBA tie a form to its original. It comes last, as routers match a text's start. */
  static String tagged(String form, String id) {
    return form + " /* unknot:id " + id + " */";
  }

  /** The order for a shape without reading its text; null if that takes {@link #on}. */
  @Nullable Order known(Shape shape) {
    if (control.isIdle()) {
      return Order.NONE;
    }
    String id = shape.id;
    return id == null ? control.off() : control.orderFor(id);
  }

  /** The order for a query. A shape that is new also gets the verdict that was kept for it. */
  Order on(Shape shape, Query query, Dialect dialect) {
    String id = shape.id;
    if (id == null) {
      id = idOf(query, dialect);
      Kept kept = control.kept(id);
      if (kept != null) {
        shape.verdict.startWith(kept, query.valueHash());
        shape.kept = kept.recipe();
        shape.decline = Decline.MEASURED;
      }
      shape.id = id;
    }
    Order hinted = takesHints ? Control.hinted(query.sql()) : null;
    return hinted == null ? control.orderFor(id) : hinted;
  }

  /**
   * Writes the shape's verdict down, if it has settled on another text than the one that is kept.
   */
  void keepVerdict(Shape shape) {
    String id = shape.id;
    Kept settled = id == null || control.verdicts() == null ? null : shape.verdict.settled();
    if (id != null
        && settled != null
        && !settled.recipe().equals(shape.kept)
        && control.keep(id, settled)) {
      shape.kept = settled.recipe();
    }
  }
}

package dev.unknot.choose.writes;

import dev.unknot.catalog.Table;
import dev.unknot.plan.Context;
import dev.unknot.plan.Plan;
import dev.unknot.plan.bind.Bound;
import dev.unknot.sql.Declined;
import dev.unknot.write.Writer;
import dev.unknot.write.Written;

/** INSERT ... SELECT and CREATE TABLE AS, which hold a whole query. */
final class InsertFrame extends WriteFrame {
  private final Bound query;

  InsertFrame(Write write, Bound query, Context context) {
    super(write, query, context);
    this.query = query;
    Table table = write.table();
    if (table != null) {
      RowOrder.requireSameInserts(write, table, query.plan().root(), context);
    }
    if (target.concurrency().locksReads() && !anyLocks) {
      throw new Declined(
          "at this isolation level it locks all that it reads, and another plan reads other rows"
              + ReadLocks.HOW_TO_ALLOW);
    } else if (context.types().hasHiddenDigits(query.plan().root())) {
      throw new Declined("it stores a quotient, whose digits depend on the plan");
    }
  }

  @Override
  public Bound query() {
    return query;
  }

  @Override
  public Written originalQuery() {
    return new Written(text.query(), text.markersIn(0, text.body().end()));
  }

  @Override
  public Framed write(Plan equivalent) {
    Plan plan = finished(equivalent);
    Written select = Writer.write(plan, query, true, context);
    return new Framed(new Splice(text).replace(text.body()).add(select).finish(), plan, select);
  }
}

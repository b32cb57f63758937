package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.plan.Call;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Types;
import java.util.Set;

/**
 * The operands that MySQL must convert for a function, in one of the two ways of {@link
 * ConvertedColumns}.
 */
final class ForeignOperands {
  private static final Set<String> OF_INTEGERS =
      Set.of(
          "& | ^ ~ << >> SIGNED UNSIGNED BIT_COUNT BIN OCT HEX CHAR ELT MAKE_SET SPACE PERIOD_ADD PERIOD_DIFF"
              .split(" "));
  private static final Set<String> OF_LATER_COUNTS =
      Set.of("LEFT RIGHT MID SUBSTR SUBSTRING REPEAT ROUND TRUNCATE".split(" "));
  private static final Set<String> OF_AMOUNTS =
      Set.of("INET_NTOA MAKEDATE SHA2 TIMESTAMPADD INTERVAL".split(" "));
  private static final Set<String> OF_TIMES =
      Set.of("TIME HOUR MINUTE SECOND MICROSECOND TIME_TO_SEC".split(" "));

  private ForeignOperands() {}

  static boolean isForeign(Call call, Expr operand, SqlType type, Types types) {
    String name = call.op().nameOrTarget();
    if (name.equals("STRCMP")) {
      return !Types.isText(type);
    } else if (name.equals("UNIX_TIMESTAMP")) {
      return !Types.isTemporal(type);
    } else if (name.equals("NULLIF")) {
      return Types.isNumber(type) && Types.isText(types.of(call.operand(0)));
    } else if (OF_AMOUNTS.contains(name)) {
      // One way saturates, and the other fails.
      return type.family() == SqlType.Family.FLOAT;
    }
    return switch (type.family()) {
      // One way rounds and saturates, and the other cuts and wraps.
      case FLOAT, TIME, TIMESTAMP, TIMESTAMP_TZ ->
          (OF_INTEGERS.contains(name) && !call.op().castTarget().equals("CHAR"))
              || (OF_LATER_COUNTS.contains(name) && !operand.equals(call.operand(0)));
      case DATE -> OF_TIMES.contains(name);
      default -> false;
    };
  }
}

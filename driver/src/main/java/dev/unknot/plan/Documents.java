package dev.unknot.plan;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.sql.Op.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types of the usual operations on texts, arrays and JSON, and which of them cannot fail. */
final class Documents {
  private static final Pattern PLAIN_PATH =
      Pattern.compile("(_\\w+)?'\\$(\\.[A-Za-z_]\\w*|\\[\\d+])*'");
  private static final Set<String> FLOATS = Set.of("FLOAT", "FLOAT8", "DOUBLE PRECISION", "DOUBLE");
  private static final SqlType TEXT = text("default", true);

  private final Dialect dialect;
  private final Types types;

  Documents(Dialect dialect, Types types) {
    this.dialect = dialect;
    this.types = types;
  }

  /** Whether it is an operation of this kind that no value makes fail. */
  boolean cannotFail(Call call) {
    List<Expr> operands = call.operands();
    if (call.kind() == Kind.CAST) {
      return typeOf(call) != null;
    } else if (operands.isEmpty() || Builtin.STABLE.equals(call.op().builtin())) {
      return false;
    }
    boolean literals = Lists.all(operands.subList(1, operands.size()), Documents::isLiteral);
    boolean strict = dialect.has(Meaning.SAFE_DOCUMENT_OPERATORS);
    return switch (call.op().name()) {
      case "JSON_EXTRACT", "JSON_LENGTH" ->
          dialect.has(Errors.LENIENT)
              && isJson(operands.get(0))
              && Lists.all(
                  operands.subList(1, operands.size()),
                  path ->
                      path instanceof Literal literal
                          && PLAIN_PATH.matcher(literal.text()).matches());
      case "JSON_UNQUOTE" -> dialect.has(Errors.LENIENT) && isJson(operands.get(0));
      case "JSON_ARRAY" -> dialect.has(Errors.LENIENT) && dialect.has(Meaning.JSON_IS_A_TYPE);
      case "JSON_OBJECT" ->
          dialect.has(Errors.LENIENT)
              && dialect.has(Meaning.JSON_IS_A_TYPE)
              && hasLiteralKeys(operands);
      case "JSON_BUILD_OBJECT", "JSONB_BUILD_OBJECT" -> hasLiteralKeys(operands);
      case "[]", "&&" -> strict;
      case "||" ->
          strict
              && Lists.any(
                  operands,
                  operand -> !isLiteral(operand) && types.of(operand).family() == Family.TEXT);
      case "LIKE", "ILIKE" ->
          strict
              && call.kind() == Kind.LIKE
              && call.op().pieces().get(2).isEmpty()
              && endsPlainly(operands.get(1));
      case "SPLIT_PART" ->
          strict && literals && operands.size() == 3 && !Literal.ZERO.equals(operands.get(2));
      case "GENERATE_SERIES" ->
          operands.size() == 2
              || (operands.size() == 3
                  && operands.get(2) instanceof Literal step
                  && step.text().matches("[^0-9]*[1-9].*"));
      default -> false;
    };
  }

  /** Null unless it is an operation of this kind. */
  @Nullable SqlType typeOf(Call call) {
    List<Expr> operands = call.operands();
    if (operands.isEmpty()
        || dialect.has(Errors.LENIENT)
        || Builtin.STABLE.equals(call.op().builtin())) {
      return null;
    }
    String name = call.op().name();
    if (call.kind() == Kind.CAST) {
      return cast(name.toUpperCase(Locale.ROOT), operands.get(0));
    } else if (!dialect.has(Meaning.SAFE_DOCUMENT_OPERATORS)) {
      return null;
    }
    return switch (name) {
      case "->>", "#>>" -> isLiteral(operands.get(1)) ? TEXT : null;
      case "||" ->
          Lists.all(operands, operand -> types.of(operand).family() == Family.TEXT)
              ? sharedText(operands)
              : null;
      case "STRING_TO_TABLE", "REGEXP_SPLIT_TO_TABLE" -> sharedText(operands);
      case "STRING_TO_ARRAY", "REGEXP_SPLIT_TO_ARRAY" -> {
        SqlType text = sharedText(operands);
        yield text == null || !text.equals(TEXT)
            ? null
            : new SqlType(Family.UNKNOWN, "_text", -1, -1, "default", false);
      }
      case "JSON_ARRAY_ELEMENTS_TEXT",
          "JSONB_ARRAY_ELEMENTS_TEXT",
          "JSON_OBJECT_KEYS",
          "JSONB_OBJECT_KEYS" ->
          TEXT;
      case "UNNEST" -> element(operands.get(0));
      case "GENERATE_SERIES" ->
          Lists.all(operands, operand -> types.of(operand).family() == Family.INTEGER)
              ? widened(operands)
              : null;
      default -> null;
    };
  }

  private @Nullable SqlType cast(String name, Expr value) {
    SqlType from = types.of(value);
    if (FLOATS.contains(name) && !dialect.has(Errors.WRAPS)) {
      boolean fits =
          from.family() == Family.INTEGER
              || (from.family() == Family.DECIMAL
                  && !Types.isComputed(from)
                  && from.precision() > 0
                  && from.precision() < 39);
      return fits ? SqlType.computed(Family.FLOAT, -1, -1, "", false) : null;
    } else if (!name.equals("TEXT") || !dialect.has(Meaning.TEXT_IS_NOT_VARCHAR)) {
      return null;
    }
    return from.family() == Family.INTEGER || from.family() == Family.UUID
        ? TEXT
        : from.family() == Family.TEXT ? sharedText(List.of(value)) : null;
  }

  /** A text in the collation of those operands that are no literals, if they have one. */
  private @Nullable SqlType sharedText(List<Expr> operands) {
    List<SqlType> given =
        Lists.map(Lists.filter(operands, operand -> !isLiteral(operand)), types::of);
    boolean alike =
        !given.isEmpty()
            && Lists.all(
                given,
                type ->
                    type.family() == Family.TEXT
                        && type.collation().equals(given.get(0).collation()));
    return alike ? text(given.get(0).collation(), given.get(0).equalIsIdentical()) : null;
  }

  private @Nullable SqlType element(Expr array) {
    SqlType type = types.of(array);
    String name =
        Exprs.is(array, Kind.CAST)
            ? ((Call) array).op().name().toLowerCase(Locale.ROOT)
            : type.name();
    return switch (name) {
      case "_int4", "int[]", "integer[]" -> TypeInference.integer(32, 32, false);
      case "_int8", "bigint[]" -> TypeInference.integer(64, 64, false);
      case "_text" -> type.collation().equals("default") ? TEXT : null;
      default -> null;
    };
  }

  private SqlType widened(List<Expr> integers) {
    int width = Lists.any(integers, value -> Types.width(types.of(value)) > 32) ? 64 : 32;
    return TypeInference.integer(width, width, false);
  }

  private boolean isJson(Expr value) {
    return dialect.has(Meaning.JSON_IS_A_TYPE)
        && (value instanceof Call call
            ? call.op().name().equals("JSON_EXTRACT")
            : types.of(value).name().equals("json"));
  }

  private static boolean hasLiteralKeys(List<Expr> pairs) {
    for (int i = 0; i < pairs.size(); i += 2) {
      if (!isLiteral(pairs.get(i))) {
        return false;
      }
    }
    return pairs.size() % 2 == 0;
  }

  /** A pattern fails only if it ends with an escape. */
  private static boolean endsPlainly(Expr pattern) {
    if (pattern instanceof Call call
        && (call.op().name().equals("||") || call.op().name().equals("CONCAT"))) {
      return !call.operands().isEmpty() && endsPlainly(call.operand(call.operands().size() - 1));
    }
    return pattern instanceof Literal literal && literal.text().matches("'[^\\\\]+'");
  }

  private static boolean isLiteral(Expr value) {
    return (Exprs.is(value, Kind.CAST) ? value.operands().get(0) : value) instanceof Literal literal
        && !literal.equals(Literal.NULL);
  }

  private static SqlType text(String collation, boolean identical) {
    return new SqlType(Family.TEXT, "text", -1, -1, collation, identical);
  }
}

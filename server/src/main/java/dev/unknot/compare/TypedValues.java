package dev.unknot.compare;

import dev.unknot.check.answer.ReadSession;
import dev.unknot.check.answer.Value;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Markers;
import dev.unknot.compare.input.Values;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Word;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives values that came as text the types of their markers. A log does not say which types were
 * bound, and PostgreSQL alone will not convert a text by itself.
 */
final class TypedValues {
  private static final String UNTYPED_MARKER = "42P18";
  private static final Pattern MARKER = Pattern.compile("\\$(\\d+)");
  private static final Map<String, String> BOUND_AS =
      Map.ofEntries(
          Map.entry("text", "text"),
          Map.entry("varchar", "text"),
          Map.entry("bpchar", "text"),
          Map.entry("int2", "int"),
          Map.entry("int4", "int"),
          Map.entry("int8", "long"),
          Map.entry("numeric", "decimal"),
          Map.entry("float8", "double"),
          Map.entry("date", "date"),
          Map.entry("timestamp", "timestamp"),
          Map.entry("timestamptz", "timestamptz"),
          Map.entry("uuid", "uuid"));

  private TypedValues() {}

  /** The entry with such values. One that JDBC has no class for becomes a literal. */
  static Entry of(Entry entry, ReadSession session) throws SQLException {
    if (session.product() != Product.POSTGRES) {
      return entry;
    }
    // Two markers are not the same expression to GROUP BY, as two uses of $1 are.
    List<String> names = entry.markerNames();
    Entry single =
        converted(
            entry,
            session,
            (at, value) ->
                !names.isEmpty() && Collections.frequency(names, names.get(at)) > 1 ? null : value);
    List<Value> values = single.values();
    if (values == null || values.stream().noneMatch(TypedValues::isLoose)) {
      return single;
    }
    List<String> types = markerTypes(single.sql(), values, session);
    return converted(
        single, session, (at, value) -> typed(value, types.isEmpty() ? null : types.get(at)));
  }

  /**
   * Replaces each value that has no type of its own; by a literal, where the function gives null.
   */
  private static Entry converted(
      Entry entry, ReadSession session, BiFunction<Integer, Value, @Nullable Value> function) {
    List<Value> values = entry.values();
    if (values == null) {
      return entry;
    }
    List<Word> markers = Markers.in(session.lexicon(), entry.sql());
    StringBuilder sql = new StringBuilder(entry.sql());
    List<Value> bound = new ArrayList<>();
    for (int at = values.size() - 1; at >= 0; at--) {
      Value value = values.get(at);
      Value typed = isLoose(value) ? function.apply(at, value) : value;
      if (typed == null) {
        sql.replace(markers.get(at).start(), markers.get(at).end(), literal(value));
      } else {
        bound.add(0, typed);
      }
    }
    return entry.with(sql.toString(), bound);
  }

  private static boolean isLoose(Value value) {
    return value.type().equals("text") || (value.type().equals("null") && value.text().isEmpty());
  }

  private static @Nullable Value typed(Value value, @Nullable String markerType) {
    if (value.type().equals("null")) {
      return "text".equals(markerType) ? new Value("null", "text") : value;
    } else if (markerType == null) {
      return Values.numberOrText(value.text());
    }
    String type = BOUND_AS.get(markerType);
    try {
      return type == null ? null : new Value(type, value.text());
    } catch (IllegalArgumentException spelledOtherwise) {
      // Such as "infinity", or a fraction that is compared with an integer.
      Value number = Values.numberOrText(value.text());
      return number.type().equals("text") ? null : number;
    }
  }

  private static String literal(Value value) {
    String text = value.text().replace("'", "''");
    return value.type().equals("null")
        ? "NULL"
        : text.contains("\\") ? " E'" + text.replace("\\", "\\\\") + "'" : "'" + text + "'";
  }

  /** Empty if the database cannot tell. A marker that the text gives no type is taken for text. */
  private static List<String> markerTypes(String sql, List<Value> values, ReadSession session)
      throws SQLException {
    Set<Integer> asText = new HashSet<>();
    while (true) {
      try (PreparedStatement statement = session.raw().prepareStatement(sql)) {
        for (int marker = 1; marker <= values.size(); marker++) {
          if (asText.contains(marker)) {
            statement.setString(marker, "");
          } else if (!isLoose(values.get(marker - 1))) {
            values.get(marker - 1).bind(statement, marker);
          }
        }
        ParameterMetaData described = statement.getParameterMetaData();
        List<String> types = new ArrayList<>();
        for (int marker = 1; marker <= values.size(); marker++) {
          types.add(asText.contains(marker) ? "text" : described.getParameterTypeName(marker));
        }
        return types;
      } catch (SQLException failure) {
        session.rollBack();
        Matcher marker = MARKER.matcher(String.valueOf(failure.getMessage()));
        if (!UNTYPED_MARKER.equals(failure.getSQLState())
            || !marker.find()
            || !asText.add(Integer.valueOf(marker.group(1)))) {
          return List.of();
        }
      }
    }
  }
}

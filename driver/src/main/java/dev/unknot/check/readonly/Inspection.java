package dev.unknot.check.readonly;

import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Reading;
import dev.unknot.dialect.Reading.Definition;
import dev.unknot.dialect.Word;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a statement would do, judged by its text and by the views and functions that it names. */
public final class Inspection {
  /** Functions without effects that give another value each time. */
  private static final Set<String> VARYING =
      Effects.names(
          "RAND RANDOM RANDOM_NORMAL RANDOMBLOB RANDOM_BYTES SECURE_RAND RANDOM_UUID UUID"
              + " UUID_SHORT UUID_V4 UUID_V7 UUIDV4 UUIDV7 SYS_GUID NEWID GEN_RANDOM_UUID"
              + " GEN_RANDOM_BYTES UUID_GENERATE_V1 UUID_GENERATE_V4 CLOCK_TIMESTAMP TIMEOFDAY"
              + " SYSDATE MEMORY_FREE MEMORY_USED CURRVAL LASTVAL PG_RELATION_SIZE PG_TABLE_SIZE"
              + " PG_INDEXES_SIZE PG_TOTAL_RELATION_SIZE PG_DATABASE_SIZE PG_IS_IN_RECOVERY"
              + " RANDN RANDSTR UNIFORM SHUFFLE MONOTONICALLY_INCREASING_ID SPARK_PARTITION_ID");

  private final Connection connection;
  private final Lexicon lexicon;
  private final Reading reading;
  private final Set<String> seenNames = new HashSet<>();
  private final List<List<Word>> views = new ArrayList<>();
  private @Nullable String refusal;
  private @Nullable String variation;

  private Inspection(Connection connection, Lexicon lexicon) {
    this.connection = connection;
    this.lexicon = lexicon;
    this.reading = lexicon.product().reading();
  }

  /** Reads the catalogue, but does not run the statement. */
  public static Inspection of(Connection connection, Lexicon lexicon, String sql)
      throws SQLException {
    Inspection inspection = new Inspection(connection, lexicon);
    inspection.inspect(lexicon.words(sql), "");
    return inspection;
  }

  /** Why it is not one statement that only reads; null if it is. */
  public @Nullable String refusal() {
    return refusal;
  }

  /** Why two runs on the same data may differ; null if no function or sample is a reason. */
  public @Nullable String variation() {
    return variation;
  }

  /** The words of each view that it may read. */
  public List<List<Word>> views() {
    return views;
  }

  private void inspect(List<Word> words, String place) throws SQLException {
    String effect = Effects.of(words, reading);
    if (effect != null) {
      refusal = effect + place;
      return;
    }
    List<Word> plain = Effects.withoutEscapes(words);
    inspectCalls(plain, place);
    Set<String> names = new HashSet<>();
    for (Word word : plain) {
      if (word.isName() && seenNames.add(word.key())) {
        names.add(word.key());
      }
    }
    for (Definition view : reading.views(connection, names)) {
      List<Word> body = bodyOf(view);
      if (refusal == null && !body.isEmpty()) {
        views.add(body);
        inspect(body, ", in the view " + view.name());
      }
    }
  }

  private void inspectCalls(List<Word> words, String place) throws SQLException {
    Set<String> calls = new HashSet<>();
    for (int at = 0; at < words.size(); at++) {
      Word word = words.get(at);
      boolean called = word.isName() && Word.at(words, at + 1).is("(");
      if (word.is("TABLESAMPLE")) {
        variation = "it reads a random sample" + place;
      } else if (called && VARYING.contains(word.key())) {
        variation = varies(word.key()) + place;
      }
      if (called) {
        calls.add(word.key());
      } else if (word.isName() && Word.at(words, at - 1).is(".") && reading.callsByDot()) {
        calls.add("." + word.key());
      }
    }
    for (Definition function : reading.functions(connection, calls)) {
      String name = function.name().replaceFirst("^\\.", "");
      boolean harmless =
          reading.listsBuiltins() && (VARYING.contains(name) || name.startsWith("PG_SLEEP"));
      if (function.text().equals("acts") && !harmless) {
        refusal = Effects.calls(name) + place;
      } else {
        variation = varies(name) + place;
      }
    }
  }

  private static String varies(String function) {
    return "it calls " + function + ", which may give another value each time";
  }

  /** SQLite keeps the whole CREATE VIEW, and MySQL hides the text from some users. */
  private List<Word> bodyOf(Definition view) {
    List<Word> words = lexicon.words(view.text());
    int start = 0;
    if (Word.at(words, 0).is("CREATE")) {
      while (start < words.size() && !Word.at(words, start - 1).is("AS")) {
        start++;
      }
    }
    return words.subList(start, words.size());
  }
}

package dev.unknot.jdbc.readonly;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a statement's own words show it to do beside reading. */
public final class Effects {
  private static final Set<String> H2_FUNCTIONS =
      names(
          "NEXTVAL SET FILE_READ FILE_WRITE CSVREAD CSVWRITE LINK_SCHEMA ABORT_SESSION"
              + " CANCEL_SESSION");
  private static final Set<String> MYSQL_FUNCTIONS =
      names(
          "NEXTVAL SETVAL GET_LOCK RELEASE_LOCK RELEASE_ALL_LOCKS LOAD_FILE SYS_EXEC SYS_EVAL"
              + " SERVICE_GET_READ_LOCKS SERVICE_GET_WRITE_LOCKS");
  private static final Set<String> SQLITE_FUNCTIONS =
      names("LOAD_EXTENSION READFILE WRITEFILE EDIT FTS3_TOKENIZER");

  /** IDENTIFIER computes a name, which could be that of any function. */
  private static final Set<String> SPARK_FUNCTIONS =
      names("REFLECT TRY_REFLECT JAVA_METHOD IDENTIFIER");

  private static final Set<String> OTHER_FUNCTIONS = names("NEXTVAL SETVAL SET_CONFIG");
  private static final Set<String> EXPLAIN_OPTIONS =
      names(
          "EXPLAIN REWRITE ANALYZE VERBOSE EXTENDED QUERY PLAN FOR FORMAT = JSON TREE TRADITIONAL"
              + " FORMATTED COST CODEGEN");

  private Effects() {}

  static Set<String> names(String separatedByBlanks) {
    return Set.of(separatedByBlanks.split(" "));
  }

  /** Whether the words start a query, as opposed to SHOW, EXPLAIN or a command. */
  public static boolean isQuery(List<Word> words) {
    int at = 0;
    while (Word.at(words, at).is("(")) {
      at++;
    }
    return Word.at(words, at).is("SELECT", "WITH", "VALUES", "TABLE");
  }

  /** Why these words are not one statement that only reads; null if they are. */
  public static @Nullable String of(List<Word> words, Product product) {
    for (int at = 0; at < words.size(); at++) {
      String obscurity = obscurity(words, at, product);
      if (obscurity != null) {
        return obscurity;
      }
    }
    boolean shows = Word.at(words, 0).is("SHOW");
    if (!shows && !isQuery(withoutExplain(words))) {
      return "it is not a query";
    }
    List<Word> plain = withoutEscapes(words);
    for (int at = shows ? 2 : 0; at < plain.size(); at++) {
      String effect = effect(plain, at, product);
      if (effect != null) {
        return effect;
      }
    }
    return null;
  }

  /** Drivers remove the braces of JDBC escapes, which joins the words around them. */
  static List<Word> withoutEscapes(List<Word> words) {
    List<Word> plain = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      Word word = words.get(at);
      if (!word.is("{", "}") && !(word.is("FN", "OJ") && Word.at(words, at - 1).is("{"))) {
        plain.add(word);
      }
    }
    return plain;
  }

  private static List<Word> withoutExplain(List<Word> words) {
    if (!Word.at(words, 0).is("EXPLAIN")) {
      return words;
    }
    int at = 1;
    if (Word.at(words, 1).is("(") && !isQuery(words.subList(1, words.size()))) {
      while (at < words.size() && !words.get(at - 1).is(")")) {
        at++;
      }
    }
    while (at < words.size() && EXPLAIN_OPTIONS.contains(words.get(at).key())) {
      at++;
    }
    return words.subList(at, words.size());
  }

  private static @Nullable String obscurity(List<Word> words, int at, Product product) {
    Word word = words.get(at);
    Word next = Word.at(words, at + 1);
    if (word.kind() == Word.Kind.UNCLEAR) {
      return word.key();
    } else if (word.is(";") && at + 1 < words.size() && !next.is(";")) {
      return "it holds more than one statement";
    } else if (word.kind() == Word.Kind.NAME && word.key().indexOf('\u00A0') >= 0) {
      return "it has a no-break space outside quotes, which the database does not take for a blank";
    } else if (word.is("\\")) {
      return "it has a backslash outside a string";
    } else if (word.is("{") && !next.is("FN", "OJ", "D", "T", "TS", "ESCAPE", "LIMIT")) {
      return "it has a JDBC escape that is not part of a query";
    }
    // SQLite reads $name(...) as one variable, quotes and all.
    boolean variable = product == Product.SQLITE && word.is("$", "@", ":", "::", "#");
    return variable && Word.at(words, at + 2).is("(") ? "it has a Tcl variable" : null;
  }

  private static @Nullable String effect(List<Word> words, int at, Product product) {
    Word before = Word.at(words, at - 1);
    Word word = words.get(at);
    Word next = Word.at(words, at + 1);
    if (word.is("OLD", "NEW", "FINAL") && next.is("TABLE")) {
      return "it reads a data-change table, which writes";
    } else if ((word.is("FOR") && next.is("UPDATE", "SHARE", "KEY", "NO"))
        || (word.is("LOCK") && next.is("IN"))) {
      return "it locks rows";
    } else if (word.is("INTO")) {
      return "it writes with " + (before.is("INSERT", "MERGE", "REPLACE") ? before.key() : "INTO");
    } else if (word.is("INSERT") && next.is("OVERWRITE")) {
      return "it writes with INSERT";
    } else if (product == Product.SPARK && word.is("USING") && next.kind() == Word.Kind.STRING) {
      return "it runs a script";
    } else if (word.is("UPDATE", "DELETE", "CREATE") && !before.is(".", "AS")) {
      return "it writes with " + word.key();
    } else if ((word.is("NEXT") && next.is("VALUE") && Word.at(words, at + 2).is("FOR"))
        || (before.is(".") && word.key().equals("NEXTVAL"))) {
      return "it advances a sequence";
    } else if (word.is(":=") && product != Product.POSTGRES) {
      return "it sets a variable";
    }
    boolean setsLastId = word.key().equals("LAST_INSERT_ID") && !Word.at(words, at + 2).is(")");
    boolean acts = setsLastId || functions(product).contains(word.key());
    return word.isName() && next.is("(") && acts ? calls(word.key()) : null;
  }

  static String calls(String function) {
    return "it calls " + function + ", which may have side effects";
  }

  private static Set<String> functions(Product product) {
    return switch (product) {
      case H2 -> H2_FUNCTIONS;
      case MYSQL, MARIADB -> MYSQL_FUNCTIONS;
      case SQLITE -> SQLITE_FUNCTIONS;
      case SPARK -> SPARK_FUNCTIONS;
      case POSTGRES, OTHER -> OTHER_FUNCTIONS;
    };
  }
}

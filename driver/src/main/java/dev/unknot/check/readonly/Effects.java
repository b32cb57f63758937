package dev.unknot.check.readonly;

import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.Reading;
import dev.unknot.dialect.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a statement's own words show it to do beside reading. */
public final class Effects {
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
  public static @Nullable String of(List<Word> words, Reading reading) {
    for (int at = 0; at < words.size(); at++) {
      String obscurity = obscurity(words, at, reading);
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
      String effect = effect(plain, at, reading);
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

  private static @Nullable String obscurity(List<Word> words, int at, Reading reading) {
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
    boolean variable =
        word.is("$", "@", ":", "::", "#") && reading.usualLexing().contains(Lexing.TCL_VARIABLES);
    return variable && Word.at(words, at + 2).is("(") ? "it has a Tcl variable" : null;
  }

  private static @Nullable String effect(List<Word> words, int at, Reading reading) {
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
    } else if (word.is("UPDATE", "DELETE", "CREATE") && !before.is(".", "AS")) {
      return "it writes with " + word.key();
    } else if ((word.is("NEXT") && next.is("VALUE") && Word.at(words, at + 2).is("FOR"))
        || (before.is(".") && word.key().equals("NEXTVAL"))) {
      return "it advances a sequence";
    } else if (word.is(":=") && reading.hasVariables()) {
      return "it sets a variable";
    }
    boolean setsLastId = word.key().equals("LAST_INSERT_ID") && !Word.at(words, at + 2).is(")");
    boolean acts = setsLastId || reading.actingFunctions().contains(word.key());
    return word.isName() && next.is("(") && acts ? calls(word.key()) : reading.effect(word, next);
  }

  static String calls(String function) {
    return "it calls " + function + ", which may have side effects";
  }
}

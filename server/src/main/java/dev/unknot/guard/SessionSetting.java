package dev.unknot.guard;

import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Word;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A SET, RESET or USE that gives one setting of its own session a constant value.
 *
 * @param name in lower case, and the same for all spellings: {@code timezone}, {@code use}
 */
public record SessionSetting(String name, String sql) {
  /** The settings that SQL spells with keywords, by their first. */
  private static final Map<String, String> BY_KEYWORD =
      Map.of("TIME", "timezone", "SCHEMA", "schema", "NAMES", "names", "ROLE", "role");

  /** SET statements of another kind: for a transaction, for everyone, or of a password. */
  private static final Set<String> OTHER_KINDS =
      Set.of(
          "TRANSACTION",
          "CHARACTERISTICS",
          "AUTHORIZATION",
          "CONSTRAINTS",
          "GLOBAL",
          "PERSIST",
          "PERSIST_ONLY",
          "PASSWORD",
          "STATEMENT",
          "DEFAULT",
          "LOCAL",
          "ALL");

  /** Empty for any other text, and for a value that is more than a list of names and literals. */
  public static Optional<SessionSetting> of(Lexicon syntax, String sql) {
    if (!mayBeOne(sql)) {
      return Optional.empty();
    }
    List<Word> words = syntax.words(sql);
    if (Word.at(words, words.size() - 1).is(";")) {
      words = words.subList(0, words.size() - 1);
    }
    if (Word.at(words, 0).is("USE")) {
      return words.size() == 2 && words.get(1).isName()
          ? Optional.of(new SessionSetting("use", sql))
          : Optional.empty();
    }
    if (!Word.at(words, 0).is("SET", "RESET")) {
      return Optional.empty();
    }
    int at = 1;
    StringBuilder name = new StringBuilder();
    if (Word.at(words, at).is("@") && !Word.at(words, at + 1).is("@")) {
      name.append('@');
    }
    while (Word.at(words, at).is("@", "@@", "SESSION", ".")) {
      at++;
    }
    Word first = Word.at(words, at++);
    if (!first.isName() || OTHER_KINDS.contains(first.key())) {
      return Optional.empty();
    }
    name.append(BY_KEYWORD.getOrDefault(first.key(), first.key().toLowerCase(Locale.ROOT)));
    for (; Word.at(words, at).is(".") && Word.at(words, at + 1).isName(); at += 2) {
      name.append('.').append(words.get(at + 1).key().toLowerCase(Locale.ROOT));
    }
    if (Word.at(words, at).is("=", ":=")) {
      at++;
    }
    SessionSetting setting = new SessionSetting(name.toString(), sql);
    // Elsewhere a comma may begin the next setting.
    boolean list = syntax.product() == Product.POSTGRES || setting.isScope();
    return words.subList(at, words.size()).stream()
            .allMatch(word -> isConstant(word) || (list && word.is(",")))
        ? Optional.of(setting)
        : Optional.empty();
  }

  /** Whether it says where names without a schema are found. */
  public boolean isScope() {
    return Set.of("use", "schema", "search_path", "schema_search_path").contains(name);
  }

  /** Spares most queries the lexer. */
  private static boolean mayBeOne(String sql) {
    return !sql.stripLeading().regionMatches(true, 0, "SELECT", 0, "SELECT".length());
  }

  /** Without a parenthesis there is no call, and without NEXT no sequence moves. */
  private static boolean isConstant(Word word) {
    return switch (word.kind()) {
      case NAME, QUOTED_NAME, STRING, NUMBER -> !word.is("NEXT", "NEXTVAL", "FOR");
      case SYMBOL -> word.is("-", "+");
      default -> false;
    };
  }
}

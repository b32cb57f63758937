package dev.unknot.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.compare.input.BadInputException;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Scripts;
import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptsTest {
  private static List<Entry> read(Product product, String text) throws BadInputException {
    return Scripts.read("dir/q.sql", text, Lexicon.usual(product), List.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void splitsAtSemicolonsOutsideQuotesAndComments(String lineEnd) throws BadInputException {
    String script =
        """
        \\timing on
        -- it's; a comment
        SELECT ';', "a;b", $x$ $$; $x$, E'\\';' /* ; /* ; */ ; */ FROM t;;
        ;
        \uFEFF-- name: last
        SELECT 2 -- no semicolon
        """;
    List<Entry> entries = read(Product.POSTGRES, script.replace("\n", lineEnd));
    assertThat(entries)
        .extracting(Entry::sql)
        .containsExactly(
            "\\timing on",
            "SELECT ';', \"a;b\", $x$ $$; $x$, E'\\';' /* ; /* ; */ ; */ FROM t",
            "SELECT 2");
    assertThat(entries).extracting(Entry::name).containsExactly("q.sql:1", "q.sql:3", "last");
  }

  @Test
  void followsTheDatabasesQuoting() throws BadInputException {
    String script = "SELECT 'a\\'; SELECT 2 # ;\n--'";
    assertThat(read(Product.MYSQL, script)).hasSize(1);
    assertThat(read(Product.SQLITE, script)).hasSize(2);
  }

  @Test
  void readsValues() throws BadInputException {
    String script =
        "-- params: 3 | 1.50 | 007 | 'it''s' | a\\|b | 12:30 | date:2024-01-31 | null\nSELECT 1";
    assertThat(read(Product.H2, script).get(0).values())
        .extracting(value -> value.type() + ":" + value.text())
        .containsExactly(
            "int:3",
            "decimal:1.50",
            "text:007",
            "text:it's",
            "text:a|b",
            "text:12:30",
            "date:2024-01-31",
            "null:");
  }

  @Test
  void keepsTheWholeLinesOfACaptureAndRefusesALaterVersion() throws BadInputException {
    String line = "{\"version\":1,\"sql\":\"SELECT 1\"}\n";
    assertThat(read(Product.H2, line + line + "{\"version\":1,\"sq"))
        .extracting(Entry::name)
        .containsExactly("q.sql:1", "q.sql:3 (damaged line)");
    Lexicon syntax = Lexicon.usual(Product.H2);
    assertThat(Scripts.read("q.jsonl", "// from Monday\n" + line, syntax, List.of()))
        .extracting(Entry::sql)
        .containsExactly("SELECT 1");
    assertThatThrownBy(() -> Scripts.read("q.jsonl", "[\n" + line + "]", syntax, List.of()))
        .hasMessageContaining("one JSON object on each line");
    assertThatThrownBy(() -> read(Product.H2, line.replace(":1", ":2")))
        .hasMessageContaining("dir/q.sql:1")
        .hasMessageContaining("version 1");
  }
}

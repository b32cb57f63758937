package dev.unknot.compare.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Problems;
import dev.unknot.compare.input.Workload;
import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import java.io.IOException;
import java.io.StringReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What people and accidents do to the files that servers write. */
class LogFormatTest {
  private static Workload read(Product product, String text) throws IOException {
    Traffic traffic = new Traffic(Lexicon.usual(product), new Problems());
    LogFormat.of(text).orElseThrow().read(new StringReader(text), "f", traffic);
    return traffic.heaviest(2, "shop");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "query,calls,total_exec_time\nSELECT date $1,4,1500.5\n",
        "Top queries\r\n\r\nCalls;Total Exec Time;Query\r\n4;1500,5;\"SELECT date $1\"\r\n4;1500,5;Total\r\n",
        "query\tcalls\tmean_time\nSELECT date $1\t4\t375.125\n",
        "toplevel,query,calls,total_time\nt,SELECT date $1,4,1500.5\nf,SELECT $1,9,900\n"
      })
  void readsAnExportAsSpreadsheetsSaveIt(String text) throws IOException {
    assertThat(read(Product.POSTGRES, text).entries())
        .singleElement()
        .returns("SELECT CAST(? AS DATE)", Entry::sql)
        .returns(new Entry.Load(4, 1500.5, 1), Entry::load);
  }

  @Test
  void namesTheRowsThatItWouldHaveToGuess() throws IOException {
    String text =
        "query;calls;total_time\nSELECT a;1;1,500\n<insufficient privilege>;1;3\nSELECT b;1\nSELECT c;1;1\n";
    Workload workload = read(Product.POSTGRES, text);
    assertThat(workload.unread())
        .flatExtracting(Problems.Problem::places)
        .containsExactly("f:2", "f:3", "f:4");
    assertThat(workload.entries())
        .extracting(Entry::load)
        .containsExactly(new Entry.Load(1, 1, 0.25));
  }

  @Test
  void aSlowLogMayHaveTrailingBlanks() throws IOException {
    String text =
        "# User@Host: a[a] @ b []\n# Query_time: 2.5 Lock_time: 0\nuse shop;\nSET timestamp=1;\nSELECT 1;\n";
    assertThat(read(Product.MYSQL, text.replace("\n", " \r\n")).entries())
        .extracting(Entry::load)
        .containsExactly(new Entry.Load(1, 2500, 1));
  }

  @Test
  void theHeaviestShapesAndTheTotalSurviveAFloodOfOthers() throws IOException {
    String entry = "LOG:  duration: %d.000 ms  statement: SELECT %s\n";
    StringBuilder log = new StringBuilder(entry.formatted(1000, "early"));
    for (int shape = 0; shape < 4000; shape++) {
      log.append(entry.formatted(1, "c" + shape + " -- " + "x".repeat(10_000)));
    }
    log.append(entry.formatted(3000, "x".repeat(2 * Lines.LONGEST)))
        .append(entry.formatted(2000, "late"));
    Workload workload = read(Product.POSTGRES, log.toString());
    assertThat(workload.entries())
        .extracting(Entry::sql)
        .containsExactly("SELECT late", "SELECT early");
    assertThat(workload.totals().millis()).isEqualTo(10_000);
    assertThat(workload.totals().shapes()).isLessThan(4000);
    assertThat(workload.unread())
        .extracting(Problems.Problem::describe)
        .containsExactly("f:4002: it is longer than 4 MB");
  }
}

package dev.unknot.it.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.choose.Planner;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The page on rewrites is true: its SQL blocks are a case file. */
class ManualTest {
  private static final Path PAGE = Path.of("..", "docs", "rewrites.md");
  private static final Pattern BLOCK = Pattern.compile("(?s)```sql\n(.*?)```");

  @OnEachDatabase
  void examplesAreRewrittenByTheRulesTheyName(Database database) throws Exception {
    String cases =
        BLOCK
            .matcher(Files.readString(PAGE))
            .results()
            .map(block -> block.group(1))
            .collect(Collectors.joining())
            .replaceAll("(?m)^-- becomes:.*$", "");
    try (CaseRunner runner = new CaseRunner(CaseFile.parse("rewrites.md", cases), database)) {
      assertThat(runner.cases("")).isNotEmpty();
      for (Case example : runner.cases("")) {
        CaseRunner.Result result = runner.run(example);
        assertThat(example.rules().size() + example.offers().size()).isPositive();
        assertThat(result.findings()).as("%s", result).isEmpty();
      }
    }
  }

  @Test
  void everyRuleIsDescribed() throws IOException {
    assertThat(Files.readString(PAGE))
        .contains(Planner.ruleNames().stream().map(name -> "`" + name + "`").toList());
  }
}

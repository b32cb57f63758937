package dev.unknot.it.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * On SQLite, equal values can compare differently: a column brings an affinity and a collation, and
 * a function's result does not. So each rule's cases are run below comparisons that show both.
 */
class SqliteAffinityTest {
  private static final String PROBES = "$ = $ || '', $ = $ + 0, $ = upper($), $ = lower($)";

  @ParameterizedTest
  @ValueSource(strings = {"", " COLLATE NOCASE"})
  void everyColumnOfARewriteComparesAsBefore(String collation) throws SQLException {
    CaseFile file = RuleCases.all();
    List<String> differences = new ArrayList<>();
    Set<String> applied = new HashSet<>();
    try (Scratch scratch = Database.SQLITE.scratch()) {
      scratch.execute(
          Arrays.stream(file.setupOn(Database.SQLITE))
              .map(sql -> sql.replaceAll("VARCHAR\\(\\d+\\)", "$0" + collation))
              .toArray(String[]::new));
      Referee referee = new Referee(scratch, false);
      for (Case each : file.cases()) {
        if (each.on().contains(Database.SQLITE) && !each.fails() && !each.cutsTies()) {
          Query query = probed(each.query(), referee.original(each.query()).columns().size());
          Answer original = referee.original(query);
          assertThat(original.failed()).as(query.sql()).isFalse();
          Referee.Verdict verdict = referee.judge(query, original);
          verdict.forms().forEach(form -> applied.addAll(form.rules()));
          verdict.findings().forEach(found -> differences.add(each.name() + ": " + found));
        }
      }
    }
    assertThat(differences).isEmpty();
    assertThat(applied).contains("extremes-apart", "latest-per-group", "dependent-join");
  }

  private static Query probed(Query query, int width) {
    List<String> names = IntStream.range(0, width).mapToObj(i -> "v" + i).toList();
    String sql =
        "WITH probed (%s) AS (%s) SELECT %s FROM probed"
            .formatted(
                String.join(", ", names),
                query.sql(),
                names.stream()
                    .map(name -> PROBES.replace("$", name))
                    .collect(Collectors.joining(", ")));
    return new Query(sql, query.parameters(), query.prepared(), false, query.later());
  }
}

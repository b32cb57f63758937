package dev.unknot.it.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.choose.Form;
import dev.unknot.choose.Planner;
import dev.unknot.choose.Request;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Referee;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@link CasesTest} checks the answers. This keeps the cases complete, and their SQL in sight. */
class RuleCasesTest {
  private static final Path WRITTEN = Path.of("src/test/resources/rules/written");

  @Test
  void eachRuleHasCasesOfBothKinds() {
    for (String rule : Planner.ruleNames()) {
      assertThat(RuleCases.of(rule).cases().stream().flatMap(each -> each.offers().stream()))
          .contains(rule, "!" + rule);
    }
  }

  /** {@code -Dit.record} writes the files anew; read their diff. */
  @Test
  void theSqlWrittenIsOnRecord() throws SQLException, IOException {
    try (Scratch scratch = Database.H2.scratch()) {
      scratch.execute(RuleCases.all().setupOn(Database.H2));
      Referee referee = new Referee(scratch, false);
      for (String rule : Planner.ruleNames()) {
        Path file = WRITTEN.resolve(rule + ".sql");
        String written = written(rule, referee);
        if (Boolean.getBoolean("it.record")) {
          Files.createDirectories(WRITTEN);
          Files.writeString(file, written);
        }
        assertThat(file).content().isEqualToNormalizingNewlines(written);
      }
    }
  }

  @Test
  void aRecipeLeadsToItsForm() throws SQLException {
    try (Scratch scratch = Database.H2.scratch()) {
      scratch.execute(RuleCases.all().setupOn(Database.H2));
      Referee referee = new Referee(scratch, false);
      for (Case each : RuleCases.of("or-to-union").cases().subList(0, 4)) {
        Request request = request(each, referee);
        List<Form> forms = Planner.plan(request).forms();
        assertThat(forms).extracting(Form::recipe).isNotEmpty().doesNotHaveDuplicates();
        for (Form form : forms.stream().filter(it -> !it.recipe().endsWith(")")).toList()) {
          Form named = Planner.plan(request.withRecipe(form.recipe())).forms().get(0);
          assertThat(named.recipe()).isEqualTo(form.recipe());
          assertThat(named.sql()).isEqualTo(form.sql());
        }
      }
    }
  }

  private static String written(String rule, Referee referee) throws SQLException {
    StringBuilder text =
        new StringBuilder("-- The simplest forms for H2 in which " + rule + " has a part.\n");
    for (Case each : RuleCases.of(rule).cases()) {
      if (each.on().contains(Database.H2) && each.offers().contains(rule)) {
        text.append("\n-- case: ").append(each.name()).append('\n');
        Planner.plan(request(each, referee)).forms().stream()
            .filter(form -> form.rules().contains(rule))
            .sorted(
                Comparator.comparing((Form form) -> form.recipe().length())
                    .thenComparing(Form::recipe))
            .limit(3)
            .forEach(form -> text.append("-- " + form.recipe() + "\n" + form.sql() + ";\n"));
      }
    }
    return text.toString();
  }

  private static Request request(Case each, Referee referee) throws SQLException {
    return referee
        .request(each.query().sql(), each.query().prepared())
        .withValues(each.query().boundValues());
  }
}

package dev.unknot.run.verdict;

import static dev.unknot.run.verdict.Times.MILLISECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The five rules, on times without noise. */
class VerdictTest {
  private static final int SINGLE_SELECT = -1;

  private static Simulation shape(double estimate, double... millis) {
    return new Simulation(millis.length - 1, estimate, (text, values) -> millis[text]);
  }

  @Test
  void theFavouriteAnswersTheFirstRun() throws SQLException {
    Simulation shape = shape(5000, 5000, 100);
    assertThat(shape.run(0)).isEqualTo(125);
    assertThat(shape.answered).isEqualTo(1);
  }

  @Test
  void aWrongEstimateCostsTheFirstRunLittle() throws SQLException {
    assertThat(shape(500, 3, 400).run(0)).isEqualTo(3);
    assertThat(shape(15, 1, 400).run(0)).isLessThanOrEqualTo(2 + 40);
    assertThat(shape(200, 200, 9000).run(0)).isLessThanOrEqualTo(2 * 200 + 45);
  }

  @Test
  void aFavouriteThatWasGivenTooLittleIsTriedAgain() throws SQLException {
    Simulation shape = shape(10, 5000, 100);
    shape.run(0);
    assertThat(shape.answered).isZero();
    assertThat(shape.run(0)).isEqualTo(100);
  }

  @Test
  void whatIsQuickIsNeverPlannedThoughItsFirstRunIsCold() throws SQLException {
    Simulation shape =
        new Simulation(3, SINGLE_SELECT, (text, values) -> values % 500 == 0 ? 60 : 1);
    for (int run = 0; run < 2000; run++) {
      shape.run(run);
    }
    assertThat(shape.plannings).isZero();
    assertThat(shape.verdict.isQuick()).isTrue();
  }

  @Test
  void stallsNeverLeaveAQuickStatementWithASlowerForm() throws SQLException {
    Random random = new Random(1);
    for (int differentValues : new int[] {1, 1000}) {
      Simulation shape =
          new Simulation(
              2,
              0,
              (text, v) ->
                  random.nextInt(40) == 0 ? 30 << random.nextInt(6) : text == 0 ? 0.01 : 0.3);
      int rewritten = 0;
      for (int run = 0; run < 50_000; run++) {
        shape.run(run % differentValues);
        rewritten += shape.answered == 0 ? 0 : 1;
      }
      assertThat(rewritten).isLessThan(1500);
    }
  }

  @Test
  void theLastOfSixFormsIsFoundAtOnceIfItIsFarTheBest() throws SQLException {
    Simulation shape = shape(SINGLE_SELECT, 3000, 9000, 9000, 9000, 9000, 9000, 10);
    shape.run(0);
    assertThat(shape.run(0)).isLessThan(3000);
    assertThat(shape.answered).isEqualTo(6);
  }

  @Test
  void theBestOfSixCloseFormsLeadsWithinTenRunsNoneOfWhichTakesTwiceTheOriginal()
      throws SQLException {
    Simulation shape = shape(0, 50, 200, 200, 200, 200, 200, 30);
    for (int run = 0; run < 10; run++) {
      assertThat(shape.run(0)).isLessThan(100);
    }
    assertThat(shape.answered).isEqualTo(6);
  }

  @Test
  void aStatementOfAFewMillisecondsGetsItsTrial() throws SQLException {
    Simulation shape = shape(SINGLE_SELECT, 5, 0.5);
    shape.repeat(6);
    assertThat(shape.answered).isEqualTo(1);
  }

  @Test
  void theOriginalWinsATie() throws SQLException {
    Simulation shape = shape(100, 100, 95);
    shape.repeat(5);
    assertThat(shape.verdict.leavesAlone()).isTrue();
  }

  @Test
  void losersAreTriedAgainEverMoreRarely() throws SQLException {
    double[] millis = {100, 500, 500};
    Simulation shape = new Simulation(2, 0, (text, values) -> millis[text]);
    assertThat(shape.repeat(1000)).isLessThan(1000 * 100 * 1.02);
    millis[2] = 5;
    shape.repeat(3000);
    assertThat(shape.answered).isEqualTo(2);
  }

  @Test
  void aLeaderThatSlowsDownIsChallengedAtOnce() throws SQLException {
    double[] millis = {300, 20};
    Simulation shape = new Simulation(1, 300, (text, values) -> millis[text]);
    shape.repeat(10);
    millis[1] = 900;
    shape.repeat(3);
    assertThat(shape.answered).isZero();
  }

  @Test
  void heavyAndLightValuesEachGetTheirBestTextWhicheverComesFirst() throws SQLException {
    for (int heavy : new int[] {0, 4}) {
      Simulation shape =
          new Simulation(
              1, heavy == 0 ? 5000 : 0, (text, v) -> text == 1 ? 122 : v % 5 == heavy ? 5000 : 1.9);
      for (int run = 0; run < 200; run++) {
        double time = shape.run(run);
        if (run >= 20) {
          assertThat(time).as("run %d", run).isLessThan(run % 5 == heavy ? 300 : 2);
        }
      }
    }
  }

  @Test
  void oneHeavyValueIsForgotten() throws SQLException {
    Simulation shape = new Simulation(1, 5000, (text, v) -> text == 1 ? 122 : v == 0 ? 5000 : 1.9);
    for (int run = 0; run < 300; run++) {
      assertThat(shape.run(run)).isLessThan(run == 0 ? 200 : 2);
    }
    assertThat(shape.verdict.leavesAlone()).isTrue();
  }

  @Test
  void aFormThatIsSlowForNewValuesIsStopped() throws SQLException {
    Simulation shape = new Simulation(1, 100, (text, v) -> text == 0 ? 100 : v == 0 ? 5 : 60_000);
    shape.repeat(5);
    assertThat(shape.run(1)).isLessThan(500);
    assertThat(shape.answered).isZero();
  }

  @Test
  void trialsLeaveTheLeaderTimeToFinishWithinTheCallersTimeout() throws SQLException {
    Simulation shape = shape(0, 600, 5000, 5000);
    shape.timeout = 1000 * MILLISECOND;
    for (int run = 0; run < 10; run++) {
      assertThat(shape.run(0)).isLessThan(1000);
    }
  }

  @Test
  void aDroppedFormIsNotSentAgainInItsRound() throws SQLException {
    Simulation shape = shape(100, 100, 5);
    shape.run(0);
    shape.verdict.drop("1", "it failed");
    for (int run = 0; run < 20; run++) {
      shape.run(0);
      assertThat(shape.steps).containsExactly(Step.ORIGINAL);
    }
  }
}

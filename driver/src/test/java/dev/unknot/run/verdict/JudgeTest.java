package dev.unknot.run.verdict;

import static dev.unknot.run.verdict.Simulation.OTHER;
import static dev.unknot.run.verdict.Times.MILLISECOND;
import static dev.unknot.run.verdict.Times.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.function.ToLongBiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JudgeTest {
  private static final long HEAVY = 1;
  private static final long LIGHT = 2;
  private long now;

  private Simulation shape(boolean rewrite, long estimate, ToLongBiFunction<Arm, Long> millis) {
    return new Simulation(new Verdict(rewrite, estimate * MILLISECOND, () -> now), millis);
  }

  private static ToLongBiFunction<Arm, Long> times(long original, long guess, long other) {
    return (arm, values) -> arm.isOriginal() ? original : arm.equals(OTHER) ? other : guess;
  }

  @Test
  void aWrongGuessCostsOneBoundedRun() throws SQLException {
    Simulation shape = shape(true, 50, times(20, 60_000, 0));
    assertThat(shape.run(0)).isEqualTo(220);
    for (long literal = 1; literal < 100; literal++) {
      assertThat(shape.run(literal)).isEqualTo(20);
    }
  }

  @Test
  void aGuessThatOnlyMetALowEstimateIsBackForTheSecondRun() throws SQLException {
    assertThat(shape(true, 10, times(3000, 200, 0)).runs(2, 0)).containsExactly(3080L, 200L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theBestTextLeadsByTheFifthRun(boolean lazy) throws SQLException {
    for (long original : List.of(5L, 60L, 900L)) {
      for (long guess : List.of(15L, 200L, 700L)) {
        for (long other : List.of(30L, 5000L)) {
          Simulation shape = shape(true, 240, times(original, guess, other));
          shape.otherForms = List.of(OTHER);
          shape.lazy = lazy;
          shape.runs(4, 0);
          assertThat(shape.run(0))
              .as("%d %d %d", original, guess, other)
              .isEqualTo(Math.min(original, Math.min(guess, other)));
        }
      }
    }
  }

  @Test
  void aClearWinIsAtItsBestInTheSecondRun() throws SQLException {
    assertThat(shape(true, 5000, times(6000, 100, 0)).runs(4, 0))
        .containsExactly(100L, 100L, 205L, 100L);
  }

  @Test
  void afterAVastGainNoTwoRunsInARowHoldATrial() throws SQLException {
    Simulation shape = shape(true, 5000, times(6000, 100, 40));
    shape.otherForms = List.of(OTHER);
    assertThat(shape.runs(8, 0)).containsExactly(100L, 100L, 205L, 100L, 100L, 100L, 100L, 40L);
  }

  @Test
  void aRaceThatTheCallerCancelsStartsWithTheOtherTextNextTime() throws SQLException {
    Judge race = new FirstRace(10 * SECOND);
    Simulation shape = new Simulation(race, times(20, 60_000, 0));
    race.interrupted(race.open(shape), shape, 2 * SECOND);
    assertThat(shape.runs(2, 0)).containsExactly(20L, 20L);
  }

  @Test
  void aFormNeedsAMarginAndTheOriginalWinsATie() throws SQLException {
    Simulation leftAlone = shape(false, 100, times(100, 0, 90));
    leftAlone.otherForms = List.of(OTHER);
    leftAlone.runs(50, 0);
    assertThat(leftAlone.answered).isEqualTo(Arm.ORIGINAL);
    Simulation guessed = shape(true, 100, times(100, 98, 0));
    guessed.runs(50, 0);
    assertThat(guessed.answered).isEqualTo(Arm.ORIGINAL);
  }

  @Test
  void aFastStatementPaysForNothing() throws SQLException {
    Simulation shape = shape(false, 1, times(30, 0, 1));
    shape.otherForms = List.of(OTHER);
    for (long literal = 0; literal < 100; literal++) {
      shape.run(literal);
      now += 60 * SECOND;
    }
    assertThat(shape.moves).containsOnly(Move.ORIGINAL);
    assertThat(shape.plannings).isZero();
  }

  @Test
  void aSlowOriginalThatWasLeftAloneFindsALargeGainAtOnceAndASmallOneLater() throws SQLException {
    Simulation large = shape(false, 1, times(5000, 0, 100));
    large.otherForms = List.of(OTHER);
    assertThat(large.runs(2, 0)).containsExactly(5000L, 100L);

    Simulation small = shape(false, 1, times(5000, 0, 2000));
    small.otherForms = List.of(OTHER);
    assertThat(small.runs(25, 0)).allMatch(time -> time < 5000 / 0.9).endsWith(2000L);
  }

  @ParameterizedTest
  @ValueSource(longs = {900, 1100})
  void aGuessThatAwaitsItsRematchDoesNotHoldUpAFarBetterForm(long original) throws SQLException {
    Simulation shape = shape(true, 650, times(original, 1300, 12));
    shape.otherForms = List.of(OTHER);
    assertThat(shape.runs(5, 0)).endsWith(12L);
  }

  @Test
  void noTrialRunsBesideAnOpenResult() throws SQLException {
    Simulation shape = shape(true, 100, times(1, 50, 0));
    shape.alone = false;
    shape.runs(10, 0);
    assertThat(shape.moves).noneMatch(Move::isTentative);
  }

  /** Odd values are heavy. */
  @ParameterizedTest
  @CsvSource({"true, 1", "true, 2", "false, 1", "false, 2"})
  void heavyAndLightValuesDoNotPoisonEachOther(boolean rewrite, long first) throws SQLException {
    Simulation shape =
        shape(rewrite, 200, (arm, values) -> !arm.isOriginal() ? 100 : values % 2 == 1 ? 900 : 1);
    shape.otherForms = rewrite ? List.of() : List.of(OTHER);
    shape.runs(10, first);
    shape.runs(5, HEAVY + LIGHT - first);
    assertThat(List.of(shape.run(HEAVY), shape.run(LIGHT))).containsExactly(100L, 1L);
    for (long unseen = 3; unseen < 200; unseen++) {
      assertThat(shape.run(unseen)).isLessThan(unseen % 2 == 1 ? 220 : 2);
    }
  }

  @Test
  void oneStalledRunDoesNotCrownAWorseForm() throws SQLException {
    Simulation shape = shape(false, 1, times(2, 0, 100));
    shape.otherForms = List.of(OTHER);
    shape.runs(5, 0);
    shape.millis = times(800, 0, 100);
    shape.run(1);
    shape.millis = times(2, 0, 100);
    assertThat(shape.runs(5, 1)).endsWith(2L, 2L, 2L);
  }

  @Test
  void anOriginalThatLostInABusyMomentGetsARematch() throws SQLException {
    Simulation shape = shape(true, 100, times(500, 100, 0));
    shape.runs(4, 0);
    shape.millis = times(10, 100, 0);
    assertThat(shape.runs(30, 0)).startsWith(100L).endsWith(10L);
  }

  @Test
  void aVerdictExpiresButItsLeaderStaysUntilBeaten() throws SQLException {
    Simulation shape = shape(true, 900, times(900, 100, 0));
    shape.runs(50, 0);
    now += 601 * SECOND;
    assertThat(shape.runs(50, 0)).containsOnly(100L, 205L).containsOnlyOnce(205L);
    shape.millis = times(1, 100, 0);
    assertThat(shape.runs(50, 0)).containsOnly(100L);
    now += 601 * SECOND;
    assertThat(shape.run(0)).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"5, 50, 0", "900, 50, 1", "20, 60000, 0", "60000, 500, 1"})
  void anOpenOrderIsOnlyEverAnsweredByTheWinnerOfItsRace(long original, long guess, long winner)
      throws SQLException {
    Simulation shape = new Simulation(new FirstRace(100 * MILLISECOND), times(original, guess, 0));
    for (long page = 0; page < 5; page++) {
      shape.run(page);
      assertThat(shape.answered.id()).isEqualTo(winner);
      shape.millis = times(guess, original, 0);
    }
  }
}

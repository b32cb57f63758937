package dev.unknot.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.run.WriteHistory.Turn;
import org.junit.jupiter.api.Test;

class WriteHistoryTest {
  private static final long MILLI = 1_000_000;

  private final WriteHistory history = new WriteHistory(new Shape(1, 1, true), true);

  @Test
  void aFormThatTheEstimatesFavouredWronglyIsGivenUp() {
    assertThat(formsAmong(200, 100 * MILLI, 10 * MILLI, 150 * MILLI)).isBetween(1, 3);
  }

  @Test
  void aFormFarBelowTheEstimateKeepsItsPlace() {
    assertThat(formsAmong(200, 10 * MILLI, 1000 * MILLI, 1000 * MILLI)).isEqualTo(200);
  }

  @Test
  void aQuickWriteIsPlannedOnce() {
    assertThat(history.next()).isEqualTo(Turn.ESTIMATE);
    history.foundNoForm();
    for (int i = 0; i < 1000; i++) {
      assertThat(history.next()).isEqualTo(Turn.ORIGINAL);
      history.ranOriginal(MILLI);
    }
  }

  @Test
  void aSlowWriteWithoutAFormIsPlannedEverLessOften() {
    int plannings = 0;
    for (int i = 0; i < 1000; i++) {
      if (history.next() != Turn.ORIGINAL) {
        plannings++;
        history.foundNoForm();
      }
      history.ranOriginal(50 * MILLI);
    }
    assertThat(plannings).isBetween(3, 6);
  }

  private int formsAmong(int executions, long form, long original, long estimate) {
    int forms = 0;
    for (int i = 0; i < executions; i++) {
      if (history.next() == Turn.ORIGINAL) {
        history.ranOriginal(original);
      } else {
        history.ranForm("form", form, estimate);
        forms++;
      }
    }
    return forms;
  }
}

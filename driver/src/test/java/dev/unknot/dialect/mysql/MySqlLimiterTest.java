package dev.unknot.dialect.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.dialect.TimeLimiter;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class MySqlLimiterTest {
  @Test
  void mariaDbsTimerOutlastsThePlanning() {
    assertThat(limited(2, 0)).isEqualTo("SET STATEMENT max_statement_time = 0.050 FOR SELECT 1");
    assertThat(limited(80, 0)).contains("= 0.080 ");
  }

  @Test
  void theShortestTimerDoesNotRaiseTheLimitOfTheSession() {
    assertThat(limited(2, 20)).contains("= 0.020 ");
    assertThat(limited(2, 900)).contains("= 0.050 ");
  }

  private static String limited(int budgetMillis, int sessionMillis) {
    return new MySqlLimiter(null, true, () -> TimeUnit.MILLISECONDS.toNanos(sessionMillis))
        .limited(new TimeLimiter.Text("SELECT 1", 0, 6, 0), budgetMillis);
  }
}

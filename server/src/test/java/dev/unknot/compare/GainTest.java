package dev.unknot.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GainTest {
  private static Times times(double... millis) {
    return new Times(millis[0], Arrays.stream(millis).boxed().toList(), false);
  }

  /** The ranks are those of the sign test's tables. */
  @ParameterizedTest
  @CsvSource({"2, 1, 2", "6, 1, 6", "9, 2, 8", "15, 4, 12", "100, 40, 61"})
  void boundsTheMedianByRanks(int count, double low, double high) {
    Times times = times(IntStream.rangeClosed(1, count).asDoubleStream().toArray());
    assertThat(List.of(times.low(), times.median(), times.high()))
        .containsExactly(low, (count + 1) / 2.0, high);
  }

  @Test
  void claimsOnlyWhatTheIntervalsShow() {
    Times slow = times(100, 101, 102, 103, 104, 105);
    Times fast = times(80, 81, 82, 83, 84, 85);
    assertThat(new Gain(slow, fast).speed()).isEqualTo(Gain.Speed.FASTER);
    assertThat(new Gain(fast, slow).speed()).isEqualTo(Gain.Speed.SLOWER);
    assertThat(
            List.of(
                new Gain(slow, times(50, 50, 50, 50, 50, 110)),
                new Gain(slow, times(80, 81)),
                new Gain(times(0.4, 0.4), times(0.1, 0.1))))
        .extracting(Gain::speed)
        .containsOnly(Gain.Speed.NO_CLEAR_DIFFERENCE);
  }
}

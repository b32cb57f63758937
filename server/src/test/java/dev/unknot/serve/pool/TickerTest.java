package dev.unknot.serve.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class TickerTest {
  @Test
  void goesOnAfterTheHeapWasFull() throws InterruptedException {
    CountDownLatch ticks = new CountDownLatch(3);
    Runnable failing =
        () -> {
          ticks.countDown();
          throw new OutOfMemoryError();
        };
    Ticker ticker = new Ticker("test", 1, failing);
    assertThat(ticks.await(30, TimeUnit.SECONDS)).isTrue();
    ticker.close();
  }
}

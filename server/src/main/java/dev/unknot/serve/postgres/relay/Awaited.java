package dev.unknot.serve.postgres.relay;

import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A Sync or a Query whose end the sender waits for. */
public class Awaited extends Request {
  private final CountDownLatch ended = new CountDownLatch(1);
  private @Nullable String failure;
  private boolean abandoned;

  public Awaited(char type) {
    super(type);
  }

  @Override
  protected final void answered(@Nullable String state, long lastReady) {
    failure = state;
    ended.countDown();
  }

  @Override
  protected final void abandoned() {
    abandoned = true;
    ended.countDown();
  }

  /** Gives the SQLState of an error on the way, if there was one. */
  final @Nullable String await(Runnable everySecond) throws IOException {
    try {
      while (!ended.await(1, TimeUnit.SECONDS)) {
        everySecond.run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    if (abandoned) {
      throw new EOFException("The session has ended.");
    }
    return failure;
  }
}

package dev.unknot.it;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects the driver's log until it is closed. */
public final class Logs extends Handler implements AutoCloseable {
  private final Logger logger = Logger.getLogger("dev.unknot");
  private final List<String> messages = new CopyOnWriteArrayList<>();

  public Logs() {
    logger.addHandler(this);
  }

  /** A live list, which the caller may clear. */
  public List<String> messages() {
    return messages;
  }

  @Override
  public void publish(LogRecord entry) {
    messages.add(entry.getMessage());
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    logger.removeHandler(this);
  }
}

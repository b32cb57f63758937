package dev.unknot.cli;

import dev.unknot.compare.report.TextReport;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.input.ProxyInputStream;

/** Draws a bar in a terminal while a file is read, and ends the reading at Ctrl-C. */
final class ReadingProgress extends ProxyInputStream {
  private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final long size;
  private final PrintWriter out;
  private final BooleanSupplier stopped;
  private final boolean terminal = PasswordOptions.hasScreen();
  private long lastDrawn = System.nanoTime();
  private long read;
  private boolean drawn;

  /**
   * @param size zero if it is not known
   */
  ReadingProgress(InputStream in, long size, PrintWriter out, BooleanSupplier stopped) {
    super(in);
    this.size = size;
    this.out = out;
    this.stopped = stopped;
  }

  @Override
  protected void afterRead(int count) throws IOException {
    if (stopped.getAsBoolean()) {
      throw new InterruptedIOException("stopped");
    }
    read += Math.max(0, count);
    if (terminal && System.nanoTime() - lastDrawn > PERIOD_NANOS) {
      lastDrawn = System.nanoTime();
      drawn = true;
      String bar = size > 0 ? TextReport.bar(Math.min(read, size), size) + " " : "";
      out.print(TextReport.CLEAR_LINE + bar + "Read " + (read >> 20) + " MB");
      out.flush();
    }
  }

  @Override
  public void close() throws IOException {
    if (drawn) {
      out.print(TextReport.CLEAR_LINE);
      out.flush();
    }
    super.close();
  }
}

package dev.unknot.serve.postgres.relay;

import dev.unknot.serve.postgres.wire.Inlet;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A message that the database is yet to answer. Unless a subclass takes them, its replies go to the
 * client. All methods are called on the thread that reads the database.
 */
public class Request {
  private static final Request[] PLAIN = new Request[256];

  static {
    for (char type : "PBDECSQFcf".toCharArray()) {
      PLAIN[type] = new Request(type);
    }
  }

  final char type;

  /** A request of the type that its message has. */
  protected Request(char type) {
    this.type = type;
  }

  /** Null for a type of message that has no bearing on the replies. */
  static @Nullable Request plain(char type) {
    return PLAIN[type];
  }

  /** Whether it stands for several messages of ours and their Sync, and gets all their replies. */
  protected boolean isOurs() {
    return false;
  }

  /** Whether the client would be misled if its replies were just passed on. */
  protected boolean intercepts() {
    return isOurs();
  }

  /** Reads, copies or skips the present message, or returns false to leave it to the client. */
  protected boolean take(Inlet reply) throws IOException {
    return false;
  }

  /**
   * Called after its last reply, also where that is an error, or has been skipped because of one.
   *
   * @param failure the SQLState of an error since the last ReadyForQuery, if there was one
   * @param lastReady when that came, by {@link System#nanoTime}
   */
  protected void answered(@Nullable String failure, long lastReady) {}

  /** Called instead if there will be no telling. */
  protected void abandoned() {}
}

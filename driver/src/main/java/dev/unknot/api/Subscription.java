package dev.unknot.api;

import dev.unknot.ledger.Notice;
import java.time.Duration;
import java.util.function.Consumer;

/** Passes the ledger's notices to a listener. Equal for equal listeners, so it can be removed. */
record Subscription(Listener listener) implements Consumer<Notice> {
  @Override
  public void accept(Notice notice) {
    Listener.Kind kind = Listener.Kind.valueOf(notice.kind().name());
    listener.on(new Heard(kind, notice.statement(), notice.detail(), notice.time()));
  }

  private record Heard(Listener.Kind kind, String statement, String detail, Duration time)
      implements Listener.Event {}
}

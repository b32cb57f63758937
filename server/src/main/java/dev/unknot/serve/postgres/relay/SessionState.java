package dev.unknot.serve.postgres.relay;

import dev.unknot.serve.postgres.wire.Fields;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** What the database's replies have told about a session. One thread writes it. */
public final class SessionState {
  /** These decide what a literal means when its statement is parsed. */
  private static final List<String> OF_LITERALS =
      List.of(
          "TimeZone",
          "DateStyle",
          "IntervalStyle",
          "client_encoding",
          "standard_conforming_strings");

  private final Map<String, String> parameters = new ConcurrentHashMap<>();
  private final AtomicInteger transactionsEnded = new AtomicInteger();
  private final AtomicInteger statementsDropped = new AtomicInteger();
  private int statementsNamed;
  private volatile char status = 'I';
  private volatile boolean readable;
  private volatile String reading = "";

  /**
   * As of the last ReadyForQuery: idle ({@code I}), in a transaction ({@code T}) or in a failed
   * one.
   */
  public char status() {
    return status;
  }

  public String parameter(String name) {
    return parameters.getOrDefault(name, "");
  }

  /** Whether texts are in UTF-8, and have no escapes in plain strings. */
  public boolean isReadable() {
    return readable;
  }

  /** Equal as long as a statement that was prepared is still what its text would make of it. */
  public String reading() {
    return reading;
  }

  /** Goes up whenever the session is seen outside of a transaction. */
  public int transactionsEnded() {
    return transactionsEnded.get();
  }

  /** Goes up whenever prepared statements are dropped through SQL. */
  public int statementsDropped() {
    return statementsDropped.get();
  }

  /** Takes a ParameterStatus. */
  public void reported(Fields parameter) {
    String name = parameter.text();
    if (OF_LITERALS.contains(name) || name.startsWith("server_")) {
      parameters.put(name, parameter.text());
      String encoding = parameter("client_encoding");
      encoding = encoding.equals("SQL_ASCII") ? parameter("server_encoding") : encoding;
      readable = encoding.equals("UTF8") && parameter("standard_conforming_strings").equals("on");
      read();
    }
  }

  void ready(char now) {
    status = now;
    if (now == 'I') {
      transactionsEnded.incrementAndGet();
    }
  }

  void completed(String tag) {
    if (tag.equals("PREPARE")) {
      // It may have put another text under a name that the protocol gave.
      statementsNamed++;
      read();
    } else if (tag.startsWith("DEALLOCATE") || tag.equals("DISCARD ALL")) {
      statementsDropped.incrementAndGet();
    }
  }

  private void read() {
    reading = statementsNamed + OF_LITERALS.stream().map(this::parameter).toList().toString();
  }
}

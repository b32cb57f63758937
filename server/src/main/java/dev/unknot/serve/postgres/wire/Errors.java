package dev.unknot.serve.postgres.wire;

/** The ErrorResponse message. */
public final class Errors {
  private Errors() {}

  public static Message response(String severity, String state, String message) {
    return Message.of('E')
        .int8('S')
        .text(severity)
        .int8('V')
        .text(severity)
        .int8('C')
        .text(state)
        .int8('M')
        .text(message)
        .int8(0)
        .build();
  }

  /** One field; empty if there is none. The severity and the SQLState come before all long ones. */
  public static String field(Fields error, char wanted) {
    for (char code = error.letter(); code != 0; code = error.letter()) {
      String value = error.text();
      if (code == wanted) {
        return value;
      }
    }
    return "";
  }

  /** Whether the database closes the connection after it. */
  public static boolean isFatal(Fields error) {
    String severity = field(error, 'V');
    return severity.equals("FATAL") || severity.equals("PANIC");
  }

  /** The error without its position, which lies in a text that the client has not sent. */
  public static Message withoutPosition(Message error) {
    Message.Builder kept = Message.of('E');
    Fields fields = error.fields();
    for (char code = fields.letter(); code != 0; code = fields.letter()) {
      String value = fields.text();
      if (code != 'P') {
        kept.int8(code).text(value);
      }
    }
    return kept.int8(0).build();
  }
}

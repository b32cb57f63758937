package dev.unknot.serve.postgres.wire;

import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Bind message. */
public record Bind(
    String portal,
    String statement,
    List<Integer> formats,
    List<byte @Nullable []> values,
    List<Integer> resultFormats) {
  public static final int TEXT = 0;
  public static final int BINARY = 1;

  /** Null if it is malformed, which is for the database to say. */
  public static @Nullable Bind parse(Message message) {
    try {
      Fields fields = message.fields();
      String portal = fields.name();
      String statement = fields.name();
      List<Integer> formats = fields.formats();
      List<byte @Nullable []> values = new ArrayList<>();
      for (int left = fields.int16(); left > 0; left--) {
        values.add(fields.value());
      }
      Bind bind = new Bind(portal, statement, formats, values, fields.formats());
      return fields.hasMore() || !fit(formats, values.size()) ? null : bind;
    } catch (BufferUnderflowException e) {
      return null;
    }
  }

  /** Whether there is no format, one for all, or one for each. */
  public static boolean fit(List<Integer> formats, int count) {
    return formats.size() <= 1 || formats.size() == count;
  }

  public static int format(List<Integer> formats, int index) {
    return formats.isEmpty() ? TEXT : formats.get(formats.size() == 1 ? 0 : index);
  }

  public Message message() {
    Message.Builder bind = Message.of('B').name(portal).name(statement).int16(formats.size());
    formats.forEach(bind::int16);
    bind.int16(values.size());
    values.forEach(bind::value);
    bind.int16(resultFormats.size());
    resultFormats.forEach(bind::int16);
    return bind.build();
  }
}

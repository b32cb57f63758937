package dev.unknot.it.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.ongres.scram.client.ScramClient;
import dev.unknot.serve.postgres.wire.Bind;
import dev.unknot.serve.postgres.wire.Fields;
import dev.unknot.serve.postgres.wire.Inlet;
import dev.unknot.serve.postgres.wire.Message;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Speaks PostgreSQL's protocol message by message, for what no driver can be made to send. */
final class WireClient implements AutoCloseable {
  static final Message SYNC = Message.SYNC;
  static final Message FLUSH = Message.of('H').build();

  final Socket socket;
  private final Inlet in;

  WireClient(int port) throws IOException {
    this(port, "127.0.0.1");
  }

  /** Connects from one of the loopback addresses. */
  WireClient(int port, String from) throws IOException {
    socket = new Socket(InetAddress.getByName("127.0.0.1"), port, InetAddress.getByName(from), 0);
    socket.setSoTimeout(30_000);
    in = new Inlet(socket.getInputStream(), 8192, Integer.MAX_VALUE, () -> {});
  }

  static WireClient loggedIn(Relayed.Address address) throws Exception {
    WireClient client = new WireClient(address.port());
    assertThat(client.logIn(address)).isEqualTo("Z I");
    return client;
  }

  /** Gives the ReadyForQuery or the error that ends the login. */
  String logIn(Relayed.Address address) throws Exception {
    byte[] body =
        Message.of(' ')
            .int32(3 << 16)
            .text("user")
            .text(address.user())
            .text("database")
            .text(address.database())
            .int8(0)
            .build()
            .fields()
            .rest();
    socket
        .getOutputStream()
        .write(ByteBuffer.allocate(body.length + 4).putInt(body.length + 4).put(body).array());
    ScramClient scram =
        ScramClient.builder()
            .advertisedMechanisms(List.of("SCRAM-SHA-256"))
            .username("*")
            .password(address.password().toCharArray())
            .build();
    while (true) {
      Message message = in.readNext();
      Fields fields = message.fields();
      int code = message.type() == 'R' ? fields.int32() : -1;
      if (message.type() == 'Z' || message.type() == 'E') {
        return show(message);
      } else if (code == 5) {
        String stored = md5((address.password() + address.user()).getBytes(UTF_8), new byte[0]);
        send(Message.of('p').text("md5" + md5(stored.getBytes(UTF_8), fields.rest())).build());
      } else if (code == 10) {
        send(
            Message.of('p')
                .text("SCRAM-SHA-256")
                .value(scram.clientFirstMessage().toString().getBytes(UTF_8))
                .build());
      } else if (code == 11) {
        scram.serverFirstMessage(new String(fields.rest(), UTF_8));
        send(Message.of('p').bytes(scram.clientFinalMessage().toString().getBytes(UTF_8)).build());
      }
    }
  }

  private static String md5(byte[] secret, byte[] salt) throws Exception {
    MessageDigest digest = MessageDigest.getInstance("MD5");
    digest.update(secret);
    return HexFormat.of().formatHex(digest.digest(salt));
  }

  void send(Message... messages) throws IOException {
    ByteArrayOutputStream together = new ByteArrayOutputStream();
    for (Message message : messages) {
      message.writeTo(together);
    }
    together.writeTo(socket.getOutputStream());
  }

  /** The replies up to the first that starts so, or to the end of the connection. */
  List<String> until(String start) throws IOException {
    List<String> replies = new ArrayList<>();
    while (in.hasNext()) {
      replies.add(show(in.read()));
      if (replies.get(replies.size() - 1).startsWith(start)) {
        break;
      }
    }
    return replies;
  }

  /** Reads up to the next ReadyForQuery, and keeps nothing. */
  long countRows() throws IOException {
    long rows = 0;
    for (char type = 0; type != 'Z' && in.hasNext(); in.skip()) {
      type = in.type();
      rows += type == 'D' ? 1 : 0;
    }
    return rows;
  }

  List<String> ask(Message... messages) throws IOException {
    send(messages);
    return until("Z");
  }

  /** The type and every byte. */
  private static String show(Message message) {
    StringBuilder shown = new StringBuilder(message.type() + " ");
    for (byte part : message.fields().rest()) {
      shown.append(part >= ' ' ? String.valueOf((char) part) : "<" + part + ">");
    }
    return shown.toString();
  }

  static Message query(String sql) {
    return Message.of('Q').text(sql).build();
  }

  static Message parse(String name, String sql, int... types) {
    Message.Builder parse = Message.of('P').text(name).text(sql).int16(types.length);
    IntStream.of(types).forEach(parse::int32);
    return parse.build();
  }

  static Message bind(String portal, String statement, String... values) {
    List<byte[]> bytes =
        Stream.of(values).map(value -> value == null ? null : value.getBytes(UTF_8)).toList();
    return new Bind(portal, statement, List.of(), bytes, List.of()).message();
  }

  static Message describe(String portal) {
    return Message.naming('D', 'P', portal);
  }

  static Message execute(String portal, int limit) {
    return Message.of('E').text(portal).int32(limit).build();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}

package dev.unknot.serve.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ongres.scram.client.ScramClient;
import com.ongres.scram.common.StringPreparation;
import com.ongres.scram.common.exception.ScramException;
import com.ongres.scram.common.util.TlsServerEndpoint;
import dev.unknot.serve.postgres.relay.SessionState;
import dev.unknot.serve.postgres.wire.Fields;
import dev.unknot.serve.postgres.wire.Message;
import dev.unknot.serve.postgres.wire.Refusal;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** Relays the database's challenges and the client's answers, up to the first ReadyForQuery. */
final class Login {
  private static final int OK = 0;
  private static final int PASSWORD = 3;
  private static final int MD5 = 5;
  private static final int SASL = 10;
  private static final int SASL_CONTINUE = 11;
  private static final int SASL_FINAL = 12;
  private static final String BOUND = "-PLUS";

  private final Peer client;
  private final Peer database;
  private final boolean local;
  private boolean challenged;
  private byte[] key = new byte[Integer.BYTES];

  /** Set if we answer the database's challenges with a password that the client has given us. */
  private @Nullable ScramClient scram;

  /**
   * A login.
   *
   * @param local whether the client is on this host, and so has the address that the database sees
   */
  Login(Peer client, Peer database, boolean local) {
    this.client = client;
    this.database = database;
    this.local = local;
  }

  /** The session's process and secret, for cancel requests. */
  byte[] key() {
    return key.clone();
  }

  /**
   * Returns false if the database has refused. The ReadyForQuery is left for the caller to send.
   */
  boolean run(SessionState state) throws IOException {
    while (true) {
      Message message = database.receive();
      if (message.type() == 'Z') {
        return true;
      } else if (message.type() == 'R') {
        challenge(message);
        continue;
      } else if (message.type() == 'S') {
        state.reported(message.fields());
      } else if (message.type() == 'K') {
        key = message.fields().rest();
      }
      message.writeTo(client.out());
      if (message.type() == 'E') {
        client.out().flush();
        return false;
      }
    }
  }

  private void challenge(Message message) throws IOException {
    Fields fields = message.fields();
    int code = fields.int32();
    if (scram != null) {
      answerOurselves(scram, code, new String(fields.rest(), UTF_8));
      return;
    }
    switch (code) {
      case OK -> {
        if (!challenged && !local) {
          throw new Refusal(
              "28000",
              "the database asks this server's address for no password, so only clients on its own"
                  + " host may log in; require one in pg_hba.conf");
        }
        message.writeTo(client.out());
      }
      case SASL -> offer(fields);
      case SASL_FINAL -> message.writeTo(client.out());
      case PASSWORD, MD5, SASL_CONTINUE -> database.send(ask(message));
      default ->
          throw new Refusal(
              "28000",
              "the database asks for authentication method "
                  + code
                  + ", but only passwords are relayed");
    }
  }

  /**
   * Channel binding ties SCRAM to the certificate that the client sees, and the database refuses a
   * client that could bind but was not asked to. So behind another certificate we are SCRAM's
   * client.
   */
  private void offer(Fields offered) throws IOException {
    List<String> mechanisms = new ArrayList<>();
    for (String name = offered.text(); !name.isEmpty(); name = offered.text()) {
      mechanisms.add(name);
    }
    if (!(client.socket() instanceof SSLSocket ours
        && database.socket() instanceof SSLSocket theirs)) {
      mechanisms.removeIf(name -> name.endsWith(BOUND));
    } else if (mechanisms.stream().anyMatch(name -> name.endsWith(BOUND))) {
      Certificate certificate = theirs.getSession().getPeerCertificates()[0];
      if (!certificate.equals(ours.getSession().getLocalCertificates()[0])) {
        beginOurselves(mechanisms, (X509Certificate) certificate);
        return;
      }
    }
    Message.Builder offer = Message.of('R').int32(SASL);
    mechanisms.forEach(offer::text);
    database.send(ask(offer.int8(0).build()));
  }

  private void beginOurselves(List<String> mechanisms, X509Certificate certificate)
      throws IOException {
    String password = ask(Message.of('R').int32(PASSWORD).build()).fields().text();
    if (password.isEmpty()) {
      throw new Refusal("28P01", "the password is empty");
    }
    try {
      scram =
          ScramClient.builder()
              .advertisedMechanisms(mechanisms)
              .username("*")
              .password(password.toCharArray())
              .stringPreparation(StringPreparation.POSTGRESQL_PREPARATION)
              .channelBinding(
                  TlsServerEndpoint.TLS_SERVER_END_POINT,
                  TlsServerEndpoint.getChannelBindingData(certificate))
              .build();
    } catch (GeneralSecurityException e) {
      throw new Refusal("28000", "the database's certificate does not allow channel binding");
    }
    String mechanism = scram.getScramMechanism().getName();
    database.send(
        Message.of('p')
            .text(mechanism)
            .value(scram.clientFirstMessage().toString().getBytes(UTF_8))
            .build());
  }

  private void answerOurselves(ScramClient exchange, int code, String challenge)
      throws IOException {
    try {
      if (code == SASL_CONTINUE) {
        exchange.serverFirstMessage(challenge);
        database.send(
            Message.of('p')
                .bytes(exchange.clientFinalMessage().toString().getBytes(UTF_8))
                .build());
      } else {
        // Anything but the database's proof that it knows the password fails here.
        exchange.serverFinalMessage(challenge);
        scram = null;
      }
    } catch (ScramException | IllegalArgumentException | IllegalStateException e) {
      throw new Refusal("28000", "the database did not complete SCRAM");
    }
  }

  private Message ask(Message challenge) throws IOException {
    client.send(challenge);
    Message answer = client.receive();
    if (answer.type() != 'p') {
      throw new Refusal("08P01", "expected a password message");
    }
    challenged = true;
    return answer;
  }
}

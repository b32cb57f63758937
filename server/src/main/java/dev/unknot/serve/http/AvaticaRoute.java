package dev.unknot.serve.http;

import dev.unknot.serve.config.ServerConfig;
import dev.unknot.serve.config.User;
import dev.unknot.serve.pool.DatabasePool;
import dev.unknot.serve.session.Caller;
import dev.unknot.serve.session.LoginRequiredException;
import dev.unknot.serve.session.Receipts;
import dev.unknot.serve.session.RequestFailure;
import dev.unknot.serve.session.ServedMeta;
import dev.unknot.serve.session.Sessions;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.calcite.avatica.remote.LocalService;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/**
 * Avatica's requests. Every failure is an Avatica error with status 500, the only kind that the
 * stock client reads. It would resend after a 503 for ever.
 */
final class AvaticaRoute {
  /** Closing on a client that is still sending would also make it resend. */
  private static final long MAX_DISCARDED_BYTES = 1L << 30;

  private final ServerConfig config;
  private final Map<String, DatabasePool> databases;
  private final Sessions sessions;
  private final Access access;
  private final Timer answered;
  private final Timer failed;

  AvaticaRoute(
      ServerConfig config,
      Map<String, DatabasePool> databases,
      Sessions sessions,
      Access access,
      MeterRegistry meters) {
    this.config = config;
    this.databases = databases;
    this.sessions = sessions;
    this.access = access;
    answered = timer("ok", meters);
    failed = timer("error", meters);
  }

  private static Timer timer(String outcome, MeterRegistry meters) {
    return Timer.builder("unknot.server.requests")
        .description("Avatica requests")
        .tag("outcome", outcome)
        .register(meters);
  }

  Reply answer(Request request, Response response) throws IOException {
    int limit = config.limits().requestSize();
    byte[] body;
    try (InputStream in = Request.asInputStream(request)) {
      body = in.readNBytes(limit + 1);
      long discarded = 0;
      while (body.length > limit && discarded < MAX_DISCARDED_BYTES && in.read() >= 0) {
        discarded += 1 + in.skip(1 << 16);
      }
    }
    Map<String, String> cookies = new HashMap<>();
    Request.getCookies(request).forEach(cookie -> cookies.put(cookie.getName(), cookie.getValue()));
    Receipts receipts = new Receipts(cookies, body);
    try {
      return answer(request, response, body, receipts);
    } finally {
      receipts
          .issued()
          .forEach(
              (name, value) ->
                  response
                      .getHeaders()
                      .add(HttpHeader.SET_COOKIE, name + "=" + value + "; Path=/"));
    }
  }

  private Reply answer(Request request, Response response, byte[] body, Receipts receipts)
      throws IOException {
    long start = System.nanoTime();
    int limit = config.limits().requestSize();
    Encoding encoding = Encoding.of(body);
    SQLException error;
    try {
      if (body.length > limit) {
        throw new SQLException(
            "The request is larger than the server's limit.request-size of " + limit + " bytes.",
            "54000");
      }
      User user = access.user(request);
      EndPoint socket = request.getConnectionMetaData().getConnection().getEndPoint();
      Caller caller = new Caller(database(request), user, receipts, socket::isOpen);
      byte[] answer = encoding.answer(new LocalService(new ServedMeta(sessions, caller)), body);
      answered.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
      return new Reply(200, encoding.contentType, answer);
    } catch (SQLException refusal) {
      error = refusal;
    } catch (RequestFailure failure) {
      error = failure.error();
    } catch (IOException | RuntimeException | StackOverflowError | AssertionError malformed) {
      error =
          new SQLException("The request is not an Avatica message in JSON or protobuf.", "08P01");
    } catch (OutOfMemoryError full) {
      error = new SQLException("The server ran out of memory.", "53200");
    }
    failed.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
    if (error instanceof LoginRequiredException) {
      Access.challenge(response);
    }
    return new Reply(
        error instanceof LoginRequiredException ? 401 : 500,
        encoding.contentType,
        encoding.error(error));
  }

  private DatabasePool database(Request request) throws SQLException {
    String path = Request.getPathInContext(request).replaceAll("^/|/$", "");
    String name = path.isEmpty() ? config.defaultDatabase() : path;
    DatabasePool database = name == null ? null : databases.get(name);
    if (database == null) {
      throw new SQLException(
          "No database is served at /" + path + ". End the URL with a database's name.", "3D000");
    }
    return database;
  }
}

package dev.unknot.serve.http;

import dev.unknot.serve.config.DatabaseConfig;
import dev.unknot.serve.config.ServerConfig;
import dev.unknot.serve.config.User;
import dev.unknot.serve.pool.DatabasePool;
import dev.unknot.serve.session.LoginRequiredException;
import dev.unknot.serve.session.Logins;
import dev.unknot.serve.session.Sessions;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Everything that the server answers. */
public final class Routes extends Handler.Abstract {
  private final Map<String, DatabasePool> databases;
  private final List<DatabaseConfig> relayed;
  private final Sessions sessions;
  private final PrometheusMeterRegistry meters;
  private final Access access;
  private final AvaticaRoute avatica;
  private final AtomicInteger inFlight = new AtomicInteger();

  public Routes(
      ServerConfig config,
      Map<String, DatabasePool> databases,
      Sessions sessions,
      Logins logins,
      PrometheusMeterRegistry meters) {
    this.databases = databases;
    relayed = config.postgres() == null ? List.of() : config.postgres().databases();
    this.sessions = sessions;
    this.meters = meters;
    RewriteMetrics.register(meters);
    access = new Access(logins, config.host());
    avatica = new AvaticaRoute(config, databases, sessions, access, meters);
  }

  /** Whether every response has been written. */
  public boolean isQuiet() {
    return inFlight.get() == 0;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    // A query may take longer than a socket is allowed to be silent.
    request.addIdleTimeoutListener(timeout -> false);
    inFlight.incrementAndGet();
    Callback counted = Callback.from(callback, inFlight::decrementAndGet);
    try {
      Reply reply =
          switch (request.getMethod()) {
            case "POST" -> avatica.answer(request, response);
            case "GET", "HEAD" -> page(request, response);
            default -> Reply.text(405, "Only GET and POST are answered.");
          };
      response.setStatus(reply.status());
      response.getHeaders().put(HttpHeader.CONTENT_TYPE, reply.contentType());
      response.write(true, reply.body(), counted);
    } catch (IOException | RuntimeException | Error failure) {
      counted.failed(failure);
    }
    return true;
  }

  private Reply page(Request request, Response response) {
    response
        .getHeaders()
        .put(HttpHeader.CACHE_CONTROL, "no-store")
        .put("X-Content-Type-Options", "nosniff")
        .put(
            "Content-Security-Policy",
            "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'");
    String path = Request.getPathInContext(request);
    return switch (path) {
      case "/health" -> Reply.text(200, "ok");
      case "/ready" -> readiness();
      case "/", "/status", "/metrics" -> protectedPage(path, request, response);
      default -> Reply.text(404, "Not found. There are /status, /metrics, /health and /ready.");
    };
  }

  private Reply readiness() {
    if (sessions.isDraining()) {
      return Reply.text(503, "shutting down");
    }
    return databases.values().stream().allMatch(DatabasePool::isReady)
        ? Reply.text(200, "ready")
        : Reply.text(503, "a database does not answer");
  }

  private Reply protectedPage(String path, Request request, Response response) {
    User user;
    try {
      user = access.user(request);
      if (user == null && access.needsLogin()) {
        throw new LoginRequiredException();
      }
    } catch (SQLException refusal) {
      boolean login = "28000".equals(refusal.getSQLState());
      if (login) {
        Access.challenge(response);
      }
      return Reply.text(login ? 401 : 403, String.valueOf(refusal.getMessage()));
    }
    if (path.equals("/metrics")) {

      return new Reply(
          200,
          "text/plain;version=0.0.4;charset=utf-8",
          meters.scrape().getBytes(StandardCharsets.UTF_8));
    }
    String html = StatusPage.render(databases.values(), relayed, sessions, user);
    return new Reply(200, "text/html;charset=utf-8", html.getBytes(StandardCharsets.UTF_8));
  }
}

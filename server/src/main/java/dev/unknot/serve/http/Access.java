package dev.unknot.serve.http;

import dev.unknot.serve.config.User;
import dev.unknot.serve.session.LoginRequiredException;
import dev.unknot.serve.session.Logins;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Base64;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.jspecify.annotations.Nullable;

/** Who is asking, as far as HTTP's headers tell. */
final class Access {
  private static final Pattern LOCAL_NAME =
      Pattern.compile("(?i)(.+\\.)?localhost|127(\\.\\d+){3}|\\[[0:]+1]");

  private final Logins logins;
  private final InetAddress host;

  Access(Logins logins, InetAddress host) {
    this.logins = logins;
    this.host = host;
  }

  boolean needsLogin() {
    return logins.areRequired();
  }

  static void challenge(Response response) {
    response
        .getHeaders()
        .put(HttpHeader.WWW_AUTHENTICATE, "Basic realm=\"Unknot\", charset=\"UTF-8\"");
  }

  /** The user that the request proves to be; null if it does not try to, or has no need. */
  @Nullable User user(Request request) throws SQLException {
    refuseWebPages(request);
    String header = request.getHeaders().get(HttpHeader.AUTHORIZATION);
    if (header == null || !logins.areRequired()) {
      return null;
    }
    if (!header.regionMatches(true, 0, "Basic ", 0, 6)) {
      throw new LoginRequiredException();
    }
    String[] login;
    try {
      login =
          new String(
                  Base64.getDecoder().decode(header.substring(6).strip()), StandardCharsets.UTF_8)
              .split(":", 2);
    } catch (IllegalArgumentException notBase64) {
      throw new LoginRequiredException();
    }
    return logins.check(login[0], login.length == 2 ? login[1] : "");
  }

  /** Loopback does not keep out a page in the user's browser, nor a name that is pointed here. */
  private void refuseWebPages(Request request) throws SQLException {
    if (request.getHeaders().contains(HttpHeader.ORIGIN)) {
      throw new SQLException("Requests from web pages are refused.", "08004");
    }
    String name = Request.getServerName(request);
    if (host.isLoopbackAddress()
        && !logins.areRequired()
        && !LOCAL_NAME.matcher(name).matches()
        && !host.toString().startsWith(name + "/")) {
      throw new SQLException(
          "Without users, this server answers only as localhost or by its loopback address.",
          "08004");
    }
  }
}

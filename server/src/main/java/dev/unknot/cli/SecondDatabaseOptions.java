package dev.unknot.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The database that B runs on, if it is another. */
final class SecondDatabaseOptions {
  @Option(
      names = "--url-b",
      paramLabel = "URL",
      description = "Run B on this database. It is rewritten only if this URL is a swapped one.")
  private @Nullable String url;

  @Option(
      names = "--user-b",
      paramLabel = "NAME",
      description = "The user there. Without one here or in the URL, A's login is used.")
  private @Nullable String user;

  @Option(
      names = "--password-b-env",
      paramLabel = "VARIABLE",
      description = "Take the password there from this environment variable.")
  private @Nullable String variable;

  @Option(
      names = "--password-b-file",
      paramLabel = "FILE",
      description = "Take the password there from this file's first line.")
  private @Nullable Path file;

  /** Null if there is no second database. */
  @Nullable ConnectionOptions beside(ConnectionOptions first) throws CannotStartException {
    boolean hasPassword = variable != null || file != null;
    if (url == null) {
      if (user != null || hasPassword) {
        throw new CannotStartException("A login for B needs --url-b.");
      }
      return null;
    }
    boolean ownLogin = user != null || hasPassword || url.matches("(?is).*[?&;]user=.*");
    return ownLogin
        ? first.at(url, user, hasPassword ? new PasswordOptions(variable, file) : null)
        : first.at(url);
  }

  boolean isSwapped() {
    return url != null && url.strip().startsWith("jdbc:unknot:");
  }
}

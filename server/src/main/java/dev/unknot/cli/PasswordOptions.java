package dev.unknot.cli;

import java.io.Console;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the password comes from. Never from an argument, which other users could read. */
final class PasswordOptions {
  @Option(names = "--ask-password", description = "Ask for the password. Needs a terminal.")
  private boolean ask;

  @Option(
      names = "--password-env",
      paramLabel = "VARIABLE",
      description = "Take the password from this environment variable.")
  private @Nullable String variable;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "Take the password from this file's first line.")
  private @Nullable Path file;

  private @Nullable String password;

  PasswordOptions() {}

  PasswordOptions(@Nullable String variable, @Nullable Path file) {
    this.variable = variable;
    this.file = file;
  }

  /** Asks only once, however many connections are opened. */
  String read() throws CannotStartException {
    if (password == null) {
      password = fetch();
    }
    return password;
  }

  static boolean hasTerminal() {
    Console console = System.console();
    return console != null && isTerminal(console);
  }

  /** Whether a line can be drawn again in its place. */
  static boolean hasScreen() {
    return hasTerminal() && !"dumb".equals(System.getenv("TERM"));
  }

  private String fetch() throws CannotStartException {
    if (variable != null) {
      return fromVariable(variable);
    }
    if (file != null) {
      return TextInput.read(file).lines().findFirst().orElse("");
    }
    return ask ? fromTerminal() : "";
  }

  private static String fromVariable(String name) throws CannotStartException {
    if (name.startsWith("UNKNOT_")) {
      throw new CannotStartException(
          "Variables named UNKNOT_* are the driver's settings. Keep the password in another.");
    }
    String value = System.getenv(name);
    if (value == null) {
      throw new CannotStartException("The variable that --password-env names is not set.");
    }
    return value;
  }

  static String fromTerminal() throws CannotStartException {
    Console console = System.console();
    if (console == null || !isTerminal(console)) {
      throw new CannotStartException(
          "--ask-password needs a terminal. Use --password-env or --password-file.");
    }
    char[] typed = console.readPassword("Password: ");
    if (typed == null) {
      throw new CannotStartException("No password was typed.");
    }
    return new String(typed);
  }

  /** Java 22 to 24 give a console even in a pipe, and add a method to tell. */
  private static boolean isTerminal(Console console) {
    try {
      return Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console));
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }
}

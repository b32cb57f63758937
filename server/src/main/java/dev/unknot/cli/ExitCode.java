package dev.unknot.cli;

/** The exit codes. Scripts rely on them. */
final class ExitCode {
  static final int OK = 0;

  /** The command ran, and an answer differed or every statement was skipped or failed. */
  static final int FAILED = 1;

  /** Bad usage, or no connection. */
  static final int CANNOT_START = 2;

  private ExitCode() {}
}

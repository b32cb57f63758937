package dev.unknot.cli;

import java.util.List;
import picocli.CommandLine.Option;

/** How much of a database's own record of its statements to take. */
final class TrafficOptions {
  @Option(
      names = "--statistics",
      description = "Take the statements from pg_stat_statements or performance_schema.")
  private boolean statistics;

  @Option(
      names = "--top",
      paramLabel = "N",
      description =
          "Of logs and statistics, take the N heaviest queries; ${DEFAULT-VALUE} by default.")
  private int top = 50;

  InputFiles.Choice choice(boolean hasFiles, List<String> parameters) throws CannotStartException {
    if (top < 1) {
      throw new CannotStartException("--top must be at least 1.");
    } else if (!hasFiles && !statistics) {
      throw new CannotStartException("Give a file, a folder, - or --statistics.");
    }
    return new InputFiles.Choice(statistics, top, parameters);
  }
}

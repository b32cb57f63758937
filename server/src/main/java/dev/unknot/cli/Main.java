package dev.unknot.cli;

import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code unknot.jar}. */
@Command(
    name = "unknot",
    description = "Rewrites subquery-heavy SQL into faster SQL with the same answer.",
    subcommands = {
      DemoCommand.class,
      ExplainCommand.class,
      CompareCommand.class,
      ServeCommand.class,
      CompletionCommand.class
    },
    synopsisSubcommandLabel = "COMMAND",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpAutoWidth = true,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Done",
      "1:An answer differed, or every statement was skipped or failed",
      "2:Bad usage, or no connection"
    })
public final class Main {
  private Main() {}

  /** Runs one command and exits with its code. */
  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  /** The commands, ready to run in this JVM. */
  public static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(Main::reportUsage)
        .setExecutionExceptionHandler(Main::reportFailure);
  }

  private static int reportUsage(ParameterException problem, String[] args) {
    CommandLine command = problem.getCommandLine();
    PrintWriter err = command.getErr();
    if (args.length == 0) {
      command.usage(err);
    } else if (Stream.of(args).anyMatch(arg -> arg.matches("(?s)--password(=.*)?"))) {
      // The usual message would repeat the password.
      err.println(
          "unknot: There is no --password option, since other users can read arguments."
              + " Use --ask-password, --password-env or --password-file.");
    } else {
      err.println("unknot: " + problem.getMessage());
      UnmatchedArgumentException.printSuggestions(problem, err);
      err.println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    return ExitCode.CANNOT_START;
  }

  private static int reportFailure(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof CannotStartException || failure instanceof SQLException)) {
      // A fault of ours: its stack trace is what a bug report needs.
      throw failure;
    }
    command.getErr().println("unknot: " + failure.getMessage());
    return failure instanceof SQLException ? ExitCode.FAILED : ExitCode.CANNOT_START;
  }

  /** The version in the jar's manifest. */
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"unknot " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}

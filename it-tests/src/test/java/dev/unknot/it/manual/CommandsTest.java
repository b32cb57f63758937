package dev.unknot.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.cli.Main;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** The manual's commands are accepted, and it describes every option. None is run here. */
class CommandsTest {
  private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|'[^']*'|\\S+");

  /** The rest of a command, up to a comment, a redirection or the end of its line or code span. */
  private static final String ARGUMENTS = " ((?:\"[^\"]*\"|\\\\\n|[^\n`#<)])+)";

  static Stream<String> unknotCommands() throws IOException {
    return argumentsOf("\\./unknot");
  }

  static Stream<String> testCommands() throws IOException {
    return argumentsOf("it-tests/run\\.sh");
  }

  @ParameterizedTest
  @MethodSource("unknotCommands")
  void unknotAccepts(String arguments) {
    assertThat(Main.commandLine().parseArgs(words(arguments)).hasSubcommand()).isTrue();
  }

  @ParameterizedTest
  @MethodSource("testCommands")
  void theTestToolsAccept(String command) throws ReflectiveOperationException {
    String[] nameAndRest = command.split(" ", 2);
    Class<?> tool =
        Class.forName("dev.unknot.it." + nameAndRest[0], false, getClass().getClassLoader());
    tool.getMethod("main", String[].class);
    if (nameAndRest.length == 2 && tool.isAnnotationPresent(CommandLine.Command.class)) {
      new CommandLine(tool)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .parseArgs(words(nameAndRest[1]));
    }
  }

  @Test
  void everyCommandAndOptionIsDescribed() {
    List<String> described = new ArrayList<>();
    for (String name : List.of("command-line", "compare", "server")) {
      Page.of(name).code().forEach(code -> described.add(code.split(" ")[0]));
    }
    Main.commandLine()
        .getSubcommands()
        .forEach(
            (name, command) ->
                assertThat(described)
                    .contains(name)
                    .containsAll(
                        command.getCommandSpec().options().stream()
                            .map(OptionSpec::longestName)
                            .toList()));
  }

  /** Without those that hold a placeholder. */
  private static Stream<String> argumentsOf(String program) throws IOException {
    return Page.all().stream()
        .flatMap(page -> page.findAny(program + ARGUMENTS).stream())
        .map(arguments -> arguments.replace("\\\n", " ").strip())
        .filter(arguments -> !arguments.matches("[A-Z]+|.* \\.\\.\\."))
        .distinct();
  }

  private static String[] words(String arguments) {
    return WORD.matcher(arguments)
        .results()
        .map(word -> word.group().replaceAll("^[\"']|[\"']$", ""))
        .toArray(String[]::new);
  }
}

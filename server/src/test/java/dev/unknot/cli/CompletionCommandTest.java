package dev.unknot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class CompletionCommandTest {
  @TempDir Path folder;

  @Test
  void bashCompletesCommandsAndTheirOptions() throws Exception {
    assertThat(complete("expl")).isEqualTo("explain");
    assertThat(complete("explain --ur")).isEqualTo("--url");
  }

  private String complete(String typed) throws Exception {
    Path script = Files.writeString(folder.resolve("completion"), Run.of("completion").out());
    String tab =
        """
        source "$1"
        COMP_LINE="unknot $2" COMP_WORDS=(unknot $2)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_unknot
        echo "${COMPREPLY[@]}"
        """;
    Process bash = new ProcessBuilder("bash", "-c", tab, "bash", script.toString(), typed).start();
    return new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
  }
}

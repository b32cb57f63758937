package dev.unknot.it.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.unknot.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/** One run of {@code unknot compare} in this JVM, with its JSON report. */
record Compare(int exitCode, String out, String err, JsonNode json) {
  /** Untimed, unless the options say {@code --runs}. */
  static Compare run(Path folder, String url, String script, String... options) throws IOException {
    List<String> args = new ArrayList<>(List.of(options));
    if (!args.contains("--runs")) {
      args.addAll(List.of("--runs", "0"));
    }
    args.add(Files.writeString(folder.resolve("a.sql"), script).toString());
    Files.deleteIfExists(folder.resolve("report.json"));
    return of("compare", folder, url, args.toArray(String[]::new));
  }

  /** Either command, with its report in the folder. */
  static Compare of(String name, Path folder, String url, String... arguments) throws IOException {
    Path json = folder.resolve("report.json");
    List<String> args = new ArrayList<>(List.of(name, "--url", url, "--json", json.toString()));
    args.addAll(List.of(arguments));
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    CommandLine command = Main.commandLine();
    int exitCode =
        command
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(args.toArray(String[]::new));
    String report = Files.exists(json) ? Files.readString(json) : "{}";
    return new Compare(
        exitCode, out.toString(), err.toString(), new ObjectMapper().readTree(report));
  }

  static Compare against(Path folder, String url, String a, String b, String... options)
      throws IOException {
    List<String> all = new ArrayList<>(List.of(options));
    all.addAll(List.of("--against", Files.writeString(folder.resolve("b.sql"), b).toString()));
    return run(folder, url, a, all.toArray(String[]::new));
  }

  JsonNode statement(int index) {
    return json.path("statements").path(index);
  }

  List<String> verdicts() {
    return json.findValuesAsText("verdict");
  }
}

package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.io.File;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The HTML report as Chromium lays it out. Skipped without Chromium, unless it.requireAll. */
class ReportPageTest {
  private static final String MARKUP = "</pre></td><img src=x><script>alert(1)</script>&lt;";

  /** The report has no script, so a page around it takes the measures. */
  private static final String PROBE =
      """
      <iframe src="report.html" width="1300" height="900" onload="
        const page = this.contentDocument;
        const all = selector => [...page.querySelectorAll(selector)];
        const texts = selector => all(selector).map(node => node.textContent);
        const boxes = selector => all(selector).map(node => node.getBoundingClientRect());
        document.body.textContent = 'FACTS' + encodeURIComponent(JSON.stringify({
          title: texts('h1')[0], names: texts('h3'), sql: texts('pre.sql'), cells: texts('td'),
          ticks: texts('.axis b'), tickBoxes: boxes('.axis b'), bars: boxes('.bar'),
          sqlBoxes: boxes('#s1 pre.sql'), foreign: all('script, img, link, [src]').length,
          overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth
        })) + '|';"></iframe>
      """;

  @TempDir Path folder;

  @Test
  void showsALogChartAndSqlSideBySideAndKeepsMarkupAsText() throws Exception {
    Optional<Path> chromium = chromium();
    assumeTrue(chromium.isPresent() || Boolean.getBoolean("it.requireAll"), "no Chromium on PATH");
    String hostile = "SELECT '" + MARKUP + "' AS x";
    Compare run;
    try (Scratch scratch = Fixture.create(Database.SQLITE)) {
      run =
          Compare.against(
              folder,
              scratch.url(),
              "SELECT MIN(n) AS m FROM "
                  + Fixture.numbers()
                  + ";\n-- name: "
                  + MARKUP
                  + "\n"
                  + hostile,
              "SELECT 0 AS m; SELECT 'plain' AS x",
              "--runs",
              "2",
              "--report",
              folder.resolve("report.html").toString());
    }
    JsonNode facts = render(chromium.orElseThrow());

    assertThat(facts.path("title").asText()).isEqualTo("1 answer differs");
    assertThat(facts.path("foreign").asInt(-1)).isZero();
    assertThat(facts.path("overflow").asInt(-1)).isZero();
    assertThat(facts.at("/names/0").asText()).isEqualTo(MARKUP);
    assertThat(facts.at("/sql/0").asText()).isEqualTo(hostile);
    assertThat(facts.at("/cells/0").asText()).isEqualTo("'" + MARKUP + "'");
    assertThat(facts.at("/sqlBoxes/1/left").asDouble())
        .isGreaterThan(facts.at("/sqlBoxes/0/right").asDouble());
    assertThat(List.of(facts.at("/ticks/0").asText(), facts.at("/ticks/1").asText()))
        .containsExactly("1x", "10x");
    double decade = middle(facts.at("/tickBoxes/1")) - middle(facts.at("/tickBoxes/0"));
    double gain = run.statement(0).at("/gain/ratio").asDouble();
    assertThat(facts.at("/bars/0/width").asDouble())
        .isCloseTo(decade * Math.log10(gain), within(2.0));
  }

  private JsonNode render(Path chromium) throws Exception {
    Path probe = Files.writeString(folder.resolve("probe.html"), PROBE);
    Path dom = folder.resolve("dom.html");
    Path errors = folder.resolve("errors.txt");
    List<String> command = new ArrayList<>(List.of(chromium.toString()));
    command.addAll(
        List.of(
            ("--headless --disable-gpu --disable-quic --no-first-run"
                    + " --disable-background-networking --disable-component-update --disable-sync"
                    + " --allow-file-access-from-files --dump-dom")
                .split(" ")));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.addAll(
        List.of("--user-data-dir=" + folder.resolve("profile"), probe.toUri().toString()));
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(errors.toFile())
            .start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("Chromium has ended").isTrue();
    } finally {
      process.destroyForcibly();
    }
    Matcher facts = Pattern.compile("FACTS(%7B.*)\\|").matcher(Files.readString(dom));
    assertThat(facts.find()).as(Files.readString(errors)).isTrue();
    return new ObjectMapper().readTree(URLDecoder.decode(facts.group(1), StandardCharsets.UTF_8));
  }

  private static double middle(JsonNode box) {
    return (box.path("left").asDouble() + box.path("right").asDouble()) / 2;
  }

  private static Optional<Path> chromium() {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .map(folder -> new File(folder, "chromium"))
        .filter(File::canExecute)
        .map(File::toPath)
        .findFirst();
  }
}

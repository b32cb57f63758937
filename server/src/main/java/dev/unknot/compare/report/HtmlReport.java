package dev.unknot.compare.report;

import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Gain;
import dev.unknot.compare.Method;
import dev.unknot.compare.Result;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The report for people: one file, without scripts, that loads nothing else. */
public final class HtmlReport {
  /** In a longer report, only what went wrong starts unfolded. */
  private static final int MOST_UNFOLDED = 20;

  private HtmlReport() {}

  /**
   * The page.
   *
   * @param layout breaks SQL into lines
   */
  public static String of(Report report, UnaryOperator<String> layout) {
    // Nothing that is saved matters beside a wrong answer.
    boolean differs = report.count(Verdict.DIFFERENT) > 0;
    String headline = differs ? Phrases.headline(report) : Phrases.saving(report);
    List<String> notes = new ArrayList<>(Phrases.input(report));
    notes.add(0, (differs ? Phrases.saving(report) : Phrases.headline(report)) + ".");
    return Html.of(
            """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Unknot: %s</title><style>%s</style></head>
            <body><header><p class="brand">Unknot comparison</p><h1 class="%s">%s</h1>%s
            <p>A: %s, on %s. B: %s, on %s. %s UTC.</p>%s</header>
            <section class="totals">%s</section>
            %s%s<footer><h2>Method</h2>%s</footer></body></html>
            """,
            headline,
            new Html(style()),
            differs ? "bad" : "",
            headline,
            Html.join(notes.stream().map(note -> Html.of("<p>%s</p>", note))),
            report.a().title(),
            report.a().database(),
            report.b().title(),
            report.b().database(),
            report.started().toString().substring(0, "yyyy-mm-ddThh:mm".length()).replace('T', ' '),
            report.isComplete()
                ? Html.EMPTY
                : Html.of("<p class=\"bad\">%s.</p>", Phrases.stop(report)),
            totals(report),
            new GainChart(report.results()).html(),
            cards(report, layout),
            method(report.method()))
        .markup();
  }

  private static Html totals(Report report) {
    List<Html> tiles = new ArrayList<>();
    tiles.add(tile(Phrases.count(report.results().size(), "statement"), Phrases.tally(report)));
    Saving saving = Saving.of(report);
    if (saving.timed()) {
      tiles.add(
          tile(
              Phrases.duration(saving.total())
                  + " \u2192 "
                  + Phrases.duration(saving.total() - saving.saved()),
              saving.logged() ? "for all that was logged" : "for all of them"));
      tiles.add(tile(Phrases.figure(1 / (1 - saving.share())) + "x", "gain on the whole"));
    }
    if (report.results().stream().anyMatch(result -> result.gain() != null)) {
      tiles.add(
          tile(
              report.count(Gain.Speed.FASTER)
                  + " faster, "
                  + report.count(Gain.Speed.SLOWER)
                  + " slower",
              "no clear difference on " + report.count(Gain.Speed.NO_CLEAR_DIFFERENCE)));
    }
    return Html.join(tiles.stream());
  }

  private static Html tile(String figure, String caption) {
    return Html.of("<div class=\"card\"><b>%s</b>%s</div>", figure, caption);
  }

  /** In the order of the input, but with the differences first. */
  private static Html cards(Report report, UnaryOperator<String> layout) {
    List<Result> results = report.results();
    return Html.join(
        IntStream.range(0, results.size())
            .boxed()
            .sorted(Comparator.comparing(at -> results.get(at).verdict() != Verdict.DIFFERENT))
            .map(
                at -> {
                  Result result = results.get(at);
                  boolean open =
                      results.size() <= MOST_UNFOLDED
                          || result.verdict() == Verdict.DIFFERENT
                          || result.is(Gain.Speed.SLOWER);
                  return new StatementCard(report, result, layout).html(at + 1, open);
                }));
  }

  private static Html method(Method method) {
    return Html.of(
        """
        <p>Labels, types, errors and rows are compared: in order where ORDER BY fixes it, with ties
        allowed, and otherwise as bags; %s. Nothing is written.</p>
        <p>After a warm-up, each side runs up to %s times in random order, or until it has run twice
        and used %s. A run lasts from sending the text to reading the last value, and is cancelled
        after %s. A gain is the ratio of the medians. A median's interval has 95%% confidence from six
        runs on, and is the range of the runs below that. A difference counts only if the two intervals
        are clearly apart.</p>
        """,
        method.tolerance().describe(),
        method.runs(),
        Phrases.duration((double) method.budget().toMillis()),
        Phrases.duration((double) method.timeout().toMillis()));
  }

  private static String style() {
    try (InputStream in = HtmlReport.class.getResourceAsStream("report.css")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

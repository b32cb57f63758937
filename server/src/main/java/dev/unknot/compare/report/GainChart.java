package dev.unknot.compare.report;

import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Gain;
import dev.unknot.compare.Result;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A bar for each gain, on a logarithmic scale around 1x, with its interval. */
final class GainChart {
  private final List<Result> results;
  private final double lowestPower;
  private final double highestPower;

  private record Bar(int number, Result result, Gain gain) {}

  GainChart(List<Result> results) {
    this.results = results;
    double[] powers = bars().mapToDouble(bar -> Math.log10(bar.gain().ratio())).toArray();
    double least = Arrays.stream(powers).min().orElse(0);
    // There is always some room on the slower side, so that 1x is seen as the middle.
    this.lowestPower = least < -0.25 ? Math.floor(least - 0.05) : Math.log10(0.5);
    this.highestPower = Math.max(1, Math.ceil(Arrays.stream(powers).max().orElse(0) + 0.05));
  }

  Html html() {
    if (bars().findAny().isEmpty()) {
      return Html.EMPTY;
    }
    int[] powers =
        IntStream.rangeClosed((int) Math.ceil(lowestPower), (int) highestPower).toArray();
    Html grid = Html.join(Arrays.stream(powers).mapToObj(this::gridLine));
    Comparator<Bar> largestFirst = Comparator.comparingDouble(bar -> -bar.gain().ratio());
    return Html.of(
        """
        <section class="card chart"><h2>Speed of B against A <small>log scale; the thin line is the interval</small></h2>
        %s<div class="lane axis"><span></span><div class="track">%s</div><span></span></div></section>
        """,
        Html.join(bars().sorted(largestFirst).map(bar -> lane(bar, grid))),
        Html.join(Arrays.stream(powers).mapToObj(this::tick)));
  }

  private Stream<Bar> bars() {
    return IntStream.range(0, results.size())
        .boxed()
        .flatMap(
            at ->
                Stream.ofNullable(results.get(at).gain())
                    .map(gain -> new Bar(at + 1, results.get(at), gain)));
  }

  private Html lane(Bar bar, Html grid) {
    Gain gain = bar.gain();
    boolean checked = bar.result().verdict() == Verdict.SAME;
    return Html.of(
        """
        <div class="lane"><a href="#s%s">%s</a><div class="track">%s<i class="bar %s%s" style="%s"></i>%s</div><span>%s%s</span></div>
        """,
        bar.number(),
        bar.result().entry().name(),
        grid,
        gain.speed().name().toLowerCase(Locale.ROOT),
        checked ? "" : " unchecked",
        span(Math.min(1, gain.ratio()), Math.max(1, gain.ratio())),
        gain.isBound()
            ? Html.EMPTY
            : Html.of("<i class=\"range\" style=\"%s\"></i>", span(gain.low(), gain.high())),
        Phrases.speed(gain),
        checked ? Html.EMPTY : Html.of(" <small>answer not compared</small>"));
  }

  private Html gridLine(int power) {
    return Html.of(
        "<i class=\"%s\" style=\"%s\"></i>", power == 0 ? "grid one" : "grid", left(power));
  }

  private Html tick(int power) {
    String factor = String.format(Locale.ROOT, "%,.0fx", Math.pow(10, Math.abs(power)));
    return Html.of("<b style=\"%s\">%s</b>", left(power), power < 0 ? factor + " slower" : factor);
  }

  private String left(int power) {
    return String.format(Locale.ROOT, "left:%.2f%%", percent(Math.pow(10, power)));
  }

  private String span(double from, double to) {
    return String.format(
        Locale.ROOT, "left:%.2f%%;width:%.2f%%", percent(from), percent(to) - percent(from));
  }

  private double percent(double ratio) {
    double share = (Math.log10(ratio) - lowestPower) / (highestPower - lowestPower);
    return 100 * Math.max(0, Math.min(1, share));
  }
}

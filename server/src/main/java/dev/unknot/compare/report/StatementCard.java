package dev.unknot.compare.report;

import dev.unknot.check.answer.Answer;
import dev.unknot.check.answer.Value;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Result;
import dev.unknot.compare.Times;
import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One statement's part of the HTML report. */
final class StatementCard {
  private static final String[] KEYWORDS =
      ("SELECT DISTINCT FROM WHERE GROUP BY HAVING ORDER LIMIT OFFSET FETCH UNION INTERSECT EXCEPT"
              + " ALL WITH AS JOIN LEFT RIGHT FULL INNER OUTER CROSS LATERAL ON USING AND OR NOT IN"
              + " EXISTS IS NULL LIKE BETWEEN CASE WHEN THEN ELSE END OVER PARTITION FILTER ASC DESC")
          .split(" ");

  private final Report report;
  private final Result result;
  private final UnaryOperator<String> layout;

  StatementCard(Report report, Result result, UnaryOperator<String> layout) {
    this.report = report;
    this.result = result;
    this.layout = layout;
  }

  Html html(int number, boolean open) {
    String interval = Phrases.interval(result.gain());
    return Html.of(
        """
        <details class="card statement" id="s%s"%s><summary><span class="verdict %s">%s</span>
        <h3>%s</h3><span class="speed"><b>%s</b> <small>%s</small></span></summary>
        <dl>%s</dl>%s%s%s%s</details>
        """,
        number,
        open ? " open" : "",
        result.verdict().name().toLowerCase(Locale.ROOT),
        result.verdict().words(),
        result.entry().name(),
        Phrases.speed(result.gain()),
        interval,
        facts(),
        result.verdict() == Verdict.DIFFERENT ? samples() : Html.EMPTY,
        pair(side("A", report.a(), result.a()), side("B", report.b(), result.b())),
        plans("Unknot's plans", Result.Form::plan),
        plans("The database's plans", Result.Form::databasePlan));
  }

  private Html facts() {
    Html rules = Html.join(result.rules().stream().map(rule -> Html.of("<code>%s</code> ", rule)));
    List<Value> values = Objects.requireNonNullElse(result.entry().values(), List.of());
    String bound =
        values.stream().map(v -> v.type() + ":" + v.text()).collect(Collectors.joining(" | "));
    return Html.join(
        Stream.of(
            fact("Answer", Html.of("%s", result.finding().reason())),
            fact("Rules", rules),
            fact("Form", Html.of("%s", result.form())),
            fact("Forms checked", Html.of("%s", Phrases.forms(result))),
            fact(result.rewritten() ? "Why" : "Not rewritten", Html.of("%s", result.why())),
            fact("Values", Html.of("%s", bound)),
            fact("Share", Html.of("%s", Phrases.load(result.entry()))),
            fact("Id", Html.of("<code>%s</code>", report.idOf(result))),
            fact("Source", Html.of("%s", result.entry().source()))));
  }

  private static Html fact(String term, Html content) {
    return content.markup().isEmpty() ? content : Html.of("<dt>%s</dt><dd>%s</dd>", term, content);
  }

  private Html side(String letter, Report.Subject subject, Result.@Nullable Form form) {
    if (form == null) {
      return Html.EMPTY;
    }
    String error = form.error();
    return Html.of(
        "<div><h4>%s: %s <small>%s</small></h4><pre class=\"sql\">%s</pre>%s</div>",
        letter,
        subject.title(),
        measures(form),
        highlighted(layout.apply(form.sql()), subject.syntax()),
        error == null ? Html.EMPTY : Html.of("<pre class=\"error\">%s</pre>", error));
  }

  private static String measures(Result.Form form) {
    List<String> parts = new ArrayList<>();
    Long rows = form.rows();
    Times times = form.times();
    if (rows != null) {
      parts.add(Phrases.count(rows, "row"));
    }
    if (times != null && times.samples().size() > 1) {
      parts.add(
          "median %s of %d runs (%s to %s)"
              .formatted(
                  Phrases.time(form),
                  times.samples().size(),
                  Phrases.duration(times.low()),
                  Phrases.duration(times.high())));
      parts.add("first run " + Phrases.duration(times.first()));
    } else if (times != null) {
      parts.add(Phrases.time(form));
    }
    return String.join(" \u00B7 ", parts);
  }

  private static Html highlighted(String sql, Lexicon syntax) {
    List<Html> parts = new ArrayList<>();
    int end = 0;
    for (Word word : syntax.words(sql)) {
      boolean literal = word.kind() == Word.Kind.STRING || word.kind() == Word.Kind.NUMBER;
      if (literal || word.is(KEYWORDS)) {
        parts.add(
            Html.of(
                literal ? "%s<i>%s</i>" : "%s<b>%s</b>",
                sql.substring(end, word.start()),
                sql.substring(word.start(), word.end())));
        end = word.end();
      }
    }
    parts.add(Html.of("%s", sql.substring(end)));
    return Html.join(parts.stream());
  }

  private Html samples() {
    return pair(
        table("A", result.a(), result.finding().onlyInA()),
        table("B", result.b(), result.finding().onlyInB()));
  }

  private static Html table(String letter, Result.@Nullable Form form, List<List<Object>> rows) {
    Answer answer = form == null ? null : form.answer();
    if (answer == null || answer.failure() != null) {
      return Html.of("<div></div>");
    }
    return Html.of(
        "<div><h4>%s</h4><div class=\"rows\"><table><tr>%s</tr>%s</table></div></div>",
        (rows.isEmpty() ? "Columns of " : "Sample rows of ") + letter,
        Html.join(
            answer.columns().stream()
                .map(c -> Html.of("<th>%s <small>%s</small></th>", c.label(), c.typeName()))),
        Html.join(rows.stream().map(StatementCard::row)));
  }

  private static Html row(List<Object> cells) {
    return Html.of(
        "<tr>%s</tr>", Html.join(cells.stream().map(c -> Html.of("<td>%s</td>", Phrases.cell(c)))));
  }

  private Html plans(String title, Function<Result.Form, String> plan) {
    Result.Form b = result.b();
    String left = plan.apply(result.a());
    String right = b == null ? "" : plan.apply(b);
    if (left.isEmpty() && right.isEmpty()) {
      return Html.EMPTY;
    }
    String template = "<pre class=\"plan\">%s</pre>";
    return Html.of(
        "<details><summary>%s</summary>%s</details>",
        title, pair(Html.of(template, left), b == null ? Html.EMPTY : Html.of(template, right)));
  }

  private static Html pair(Html left, Html right) {
    return Html.of("<div class=\"pair\">%s%s</div>", left, right);
  }
}

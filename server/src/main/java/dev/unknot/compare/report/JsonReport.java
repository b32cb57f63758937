package dev.unknot.compare.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.unknot.check.answer.Answer;
import dev.unknot.check.answer.Cells;
import dev.unknot.check.answer.Value;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Gain;
import dev.unknot.compare.Result;
import dev.unknot.compare.Times;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Problems;
import dev.unknot.compare.input.Workload;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report for programs. Its fields are public: within a version, they are only added to. */
public final class JsonReport {
  private static final int VERSION = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  private JsonReport() {}

  public static String of(Report report) {
    ObjectNode root = JSON.createObjectNode();
    root.put("version", VERSION);
    root.put("started", report.started().toString());
    root.put("complete", report.isComplete());
    root.putObject("a").put("title", report.a().title()).put("database", report.a().database());
    root.putObject("b").put("title", report.b().title()).put("database", report.b().database());
    root.putObject("method")
        .put("runs", report.method().runs())
        .put("budget_ms", report.method().budget().toMillis())
        .put("timeout_ms", report.method().timeout().toMillis())
        .put("tolerance", report.method().tolerance().relative());
    ObjectNode totals = root.putObject("totals").put("statements", report.statements());
    Stream.of(Verdict.values()).forEach(verdict -> totals.put(key(verdict), report.count(verdict)));
    Stream.of(Gain.Speed.values()).forEach(speed -> totals.put(key(speed), report.count(speed)));
    totals.put("mean_gain", report.meanGain());
    root.put("summary", Phrases.saving(report) + ".");
    Saving saving = Saving.of(report);
    root.putObject("saving")
        .put("logged", saving.logged())
        .put("total_ms", saving.total())
        .put("saved_ms", saving.saved())
        .put("share", saving.share())
        .put("unmeasured_ms", saving.unmeasured());
    Workload.Totals log = report.workload().totals();
    if (log == null) {
      root.putNull("log");
    } else {
      root.putObject("log")
          .put("calls", log.calls())
          .put("total_ms", log.millis())
          .put("shapes", log.shapes())
          .put("elsewhere", log.elsewhere());
    }
    ArrayNode unread = root.putArray("unread");
    for (Problems.Problem problem : report.workload().unread()) {
      ObjectNode node =
          unread.addObject().put("cause", problem.cause()).put("count", problem.count());
      problem.places().forEach(node.putArray("places")::add);
    }
    ArrayNode statements = root.putArray("statements");
    report
        .results()
        .forEach(result -> write(result, statements.addObject().put("id", report.idOf(result))));
    return root.toPrettyString() + "\n";
  }

  private static void write(Result result, ObjectNode node) {
    node.put("name", result.entry().name());
    node.put("source", result.entry().source());
    Entry.Load load = result.entry().load();
    if (load == null) {
      node.putNull("load");
    } else {
      node.putObject("load")
          .put("calls", load.calls())
          .put("total_ms", load.millis())
          .put("share", load.share());
    }
    node.put("verdict", key(result.verdict()));
    node.put("reason", Phrases.reason(result));
    node.put("rewritten", result.rewritten());
    result.rules().forEach(node.putArray("rules")::add);
    node.put("form", result.form());
    ArrayNode forms = node.putArray("forms");
    result
        .forms()
        .forEach(
            form -> forms.addObject().put("form", form.form()).put("answer", key(form.verdict())));
    node.put("why", result.why());
    ArrayNode values = node.putArray("values");
    for (Value value : Objects.requireNonNullElse(result.entry().values(), List.<Value>of())) {
      values.addObject().put("type", value.type()).put("value", value.text());
    }
    Gain gain = result.gain();
    if (gain == null) {
      node.putNull("gain");
    } else {
      node.putObject("gain")
          .put("speed", key(gain.speed()))
          .put("ratio", gain.ratio())
          .put("low", gain.low())
          .put("high", finite(gain.high()));
    }
    write(result.a(), result.finding().onlyInA(), node.putObject("a"));
    Result.Form b = result.b();
    if (b == null) {
      node.putNull("b");
    } else {
      write(b, result.finding().onlyInB(), node.putObject("b"));
    }
  }

  private static void write(Result.Form form, List<List<Object>> samples, ObjectNode node) {
    node.put("sql", form.sql());
    node.put("rows", form.rows());
    node.put("error", form.error());
    Answer answer = form.answer();
    ArrayNode columns = node.putArray("columns");
    for (Answer.Column column : answer == null ? List.<Answer.Column>of() : answer.columns()) {
      columns.addObject().put("label", column.label()).put("type", column.typeName());
    }
    ArrayNode rows = node.putArray("sample_rows");
    for (List<Object> sample : samples) {
      ArrayNode row = rows.addArray();
      // As text, since most readers of JSON would round a large number.
      for (Object cell : sample) {
        row.add(cell.equals(Cells.NULL) ? null : cell instanceof String s ? s : Phrases.cell(cell));
      }
    }
    Times times = form.times();
    if (times == null) {
      node.putNull("time");
    } else {
      ObjectNode time =
          node.putObject("time")
              .put("timed_out", times.timedOut())
              .put("median_ms", times.median())
              .put("low_ms", times.low())
              .put("high_ms", finite(times.high()))
              .put("first_ms", times.first());
      times.samples().forEach(time.putArray("runs_ms")::add);
    }
    node.put("plan", form.plan());
    node.put("database_plan", form.databasePlan());
  }

  private static @Nullable Double finite(double value) {
    return Double.isFinite(value) ? Double.valueOf(value) : null;
  }

  private static String key(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}

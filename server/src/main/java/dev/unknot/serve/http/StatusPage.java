package dev.unknot.serve.http;

import dev.unknot.api.Statistics;
import dev.unknot.serve.config.DatabaseConfig;
import dev.unknot.serve.config.User;
import dev.unknot.serve.pool.DatabasePool;
import dev.unknot.serve.session.Sessions;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.calcite.avatica.Meta.DatabaseProperty;
import org.jspecify.annotations.Nullable;

/** The pools' state and the statements that gained most, as one page without scripts. */
final class StatusPage {
  private static final String STYLE =
      """
      :root { color-scheme: light dark; --line: #8884; --dim: light-dark(#59636e, #9aa4af); }
      body { font: 15px/1.45 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
      h2 { margin-top: 2rem; font-size: 1.15rem; }
      h3, .note, dt, th { color: var(--dim); font-weight: normal; font-size: .9rem; }
      h3 { margin: 0; }
      table { border-collapse: collapse; width: 100%; }
      th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--line); text-align: right; }
      :is(th, td):nth-child(-n+3) { text-align: left; }
      dl { display: flex; flex-wrap: wrap; gap: 1rem 3rem; }
      dd { margin: 0; font-size: 1.4rem; }
      article { border-top: 1px solid var(--line); padding-bottom: 1rem; }
      article b { font-size: 1.2rem; }
      .pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(20rem, 1fr)); gap: 1rem; }
      pre { margin: 0; padding: .6rem; background: #8881; font-size: .8rem; white-space: pre-wrap;
        overflow-wrap: anywhere; max-height: 16rem; overflow-y: auto; }
      """;

  private final StringBuilder html = new StringBuilder();

  private StatusPage() {}

  /** A user sees only the databases that are open to that user. */
  static String render(
      Collection<DatabasePool> databases,
      List<DatabaseConfig> relayed,
      Sessions sessions,
      @Nullable User user) {
    List<DatabasePool> visible =
        databases.stream()
            .filter(database -> user == null || user.databases().contains(database.config().name()))
            .toList();
    StatusPage page = new StatusPage();
    page.html.append(
        "<!doctype html><html lang=en><meta charset=utf-8><title>Unknot status</title>");
    page.html.append(
        "<meta name=viewport content='width=device-width'><style>" + STYLE + "</style>");
    page.add("<h1>Unknot%s</h1>", sessions.isDraining() ? " is shutting down" : "");
    if (!databases.isEmpty()) {
      page.pools(visible, sessions);
    }
    Statistics statistics = Statistics.current();
    page.totals(statistics);
    page.add("<h2>Statements that gained most</h2>");
    if (visible.size() < databases.size()
        || (user != null
            && !relayed.stream().map(DatabaseConfig::name).allMatch(user.databases()::contains))) {
      // The driver keeps one list for all of them.
      page.add("<p class=note>These are shown only to users of every database.</p>");
    } else if (statistics.top().isEmpty()) {
      page.add("<p class=note>No statement has been rewritten yet.</p>");
    } else {
      statistics.top().forEach(page::statement);
    }
    return page.html.toString();
  }

  private void pools(List<DatabasePool> databases, Sessions sessions) {
    add("<h2>Pools</h2><table><tr><th>Database<th>Product<th>Access");
    add("<th>Clients<th>In use<th>Idle<th>Size<th>Waiting");
    for (DatabasePool database : databases) {
      DatabasePool.State state = database.state();
      add(
          "<tr>" + "<td>%s</td>".repeat(8),
          database.config().name(),
          String.valueOf(database.properties().get(DatabaseProperty.GET_DATABASE_PRODUCT_NAME)),
          database.config().readOnly() ? "read-only" : "writable",
          sessions.countOn(database),
          state.inUse(),
          state.idle(),
          database.config().poolSize(),
          state.waiting());
    }
    add("</table>");
  }

  private void totals(Statistics statistics) {
    String figure = "<div><dt>%s</dt><dd>%s</dd></div>";
    add("<h2>Since the start</h2><dl>");
    add(figure, "Queries considered", statistics.seen());
    add(figure, "Rewritten", statistics.rewritten());
    add(figure, "Time saved", time(statistics.timeSaved()));
    add(figure, "Fallbacks", statistics.fallbacks());
    add(figure, "Rewrites given up as slower", statistics.demotions());
    add("</dl>");
  }

  private void statement(Statistics.Entry entry) {
    add(
        "<article><p><b>%s</b>%s. The original: %s%s. Runs: %s. Saved: %s.<br><span"
            + " class=note>%s: %s</span></p>",
        entry.originalTime().isZero()
            ? ""
            : String.format(Locale.ROOT, "%.1f\u00d7 as fast: ", entry.gain()),
        time(entry.time()),
        entry.originalTime().isZero() ? "never run" : time(entry.originalTime()),
        entry.originalMeasured() || entry.originalTime().isZero() ? "" : " (then stopped)",
        entry.executions(),
        time(entry.timeSaved()),
        entry.id(),
        String.join(", ", entry.rules()));
    String text = "<div><h3>%s</h3><pre>%s</pre></div>";
    add(
        "<div class=pair>" + text + text + "</div></article>",
        "As written",
        entry.statement(),
        "As sent",
        entry.rewrite());
  }

  /** Appends markup. The values go in as text. */
  private void add(String markup, Object... values) {
    html.append(markup.formatted(Stream.of(values).map(StatusPage::escape).toArray()));
  }

  private static String escape(Object value) {
    return value.toString().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  private static String time(Duration duration) {
    double millis = duration.toNanos() / 1e6;
    return Math.abs(millis) < 1000
        ? String.format(Locale.ROOT, "%.1f ms", millis)
        : String.format(Locale.ROOT, "%.1f s", millis / 1000);
  }
}

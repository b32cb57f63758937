package dev.unknot.compare.log;

import dev.unknot.check.answer.Value;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Markers;
import dev.unknot.compare.input.Problems;
import dev.unknot.compare.input.SessionTrack;
import dev.unknot.compare.input.Values;
import dev.unknot.compare.input.Workload;
import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Word;
import dev.unknot.guard.SessionSetting;
import dev.unknot.run.control.Fingerprint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sums logged executions by shape, in bounded memory, and keeps one of each to stand for it. */
public final class Traffic {
  /** Beyond this many characters of samples, the lighter half of the shapes is forgotten. */
  private static final long MOST_KEPT = 32 << 20;

  private static final int SIZE_OF_A_GROUP = 400;
  private static final int MOST_SESSIONS = 5000;

  private final Lexicon lexicon;
  private final Problems problems;
  private final Map<Key, Group> groups = new HashMap<>();
  private final Map<String, Sum> databases = new HashMap<>();
  private final Map<String, SessionTrack> sessions = new LinkedHashMap<>(16, 0.75f, true);

  /** Seeded, so that one log always gives the same report. */
  private final Random random = new Random(0);

  private long kept;

  /** One text may mean other tables in another database, or under another search path. */
  private record Key(String id, String database, List<SessionSetting> scope) {}

  private static class Sum {
    long calls;
    double millis;
    double queryMillis;
  }

  private static final class Group extends Sum {
    Logged sample;
    Entry.Setup setup = Entry.Setup.NONE;

    /** Of the executions that could have become the sample. */
    double weight;

    Group(Logged first) {
      sample = first;
    }

    long size() {
      return (long) SIZE_OF_A_GROUP + sample.sql().length() + sample.parameters().length();
    }
  }

  public Traffic(Lexicon lexicon, Problems problems) {
    this.lexicon = lexicon;
    this.problems = problems;
  }

  Lexicon lexicon() {
    return lexicon;
  }

  void unreadable(String place, String cause) {
    problems.addEntry(place, cause);
  }

  void unreadable(Lines.Block block, String cause) {
    if (!block.text().isBlank()) {
      unreadable(block.place(), block.isTooLong() ? "it is longer than 4 MB" : cause);
    }
  }

  /** Time that counts towards the total, and belongs to no query that could be run. */
  void addUnnamed(String database, long calls, double millis) {
    Sum sum = databases.computeIfAbsent(database, name -> new Sum());
    sum.calls += calls;
    sum.millis += millis;
  }

  void add(Logged logged, Lines.Block block) {
    if (block.isTooLong()) {
      addUnnamed(logged.database(), logged.calls(), logged.millis());
      unreadable(block, "");
    } else {
      add(logged);
    }
  }

  void add(Logged logged) {
    addUnnamed(logged.database(), logged.calls(), logged.millis());
    if (logged.sql().indexOf('\uFFFD') >= 0 || logged.parameters().indexOf('\uFFFD') >= 0) {
      unreadable(logged.place(), "it is not UTF-8");
      return;
    }
    List<Word> words = lexicon.words(logged.sql());
    if (!Markers.beginsQuery(Word.at(words, 0))
        || words.stream().limit(4).anyMatch(word -> word.is("SET_CONFIG"))) {
      if (logged.calls() > 0) {
        follow(logged, words);
      }
      return;
    }
    databases.computeIfAbsent(logged.database(), name -> new Sum()).queryMillis += logged.millis();
    SessionTrack session = sessions.get(logged.session());
    List<SessionSetting> settings = session == null ? List.of() : session.setup().settings();
    List<SessionSetting> scope = settings.stream().filter(SessionSetting::isScope).toList();
    Key key = new Key(Fingerprint.of(words).id(), logged.database(), scope);
    Group group = groups.get(key);
    if (group == null) {
      group = new Group(logged);
      groups.put(key, group);
      kept += group.size();
    }
    group.calls += logged.calls();
    group.millis += logged.millis();
    if (logged.calls() > 0) {
      offer(group, logged, settings);
    }
    if (kept > MOST_KEPT) {
      forgetLighterHalf();
    }
  }

  /**
   * The heaviest queries, heaviest first. If the log knows the database that is connected, the
   * others are left out; if not, that one is taken for a copy of theirs.
   */
  public Workload heaviest(int most, @Nullable String connected) {
    boolean known = connected != null && !connected.isEmpty() && databases.containsKey(connected);
    Predicate<String> counts = name -> !known || name.isEmpty() || name.equals(connected);
    Sum all = new Sum();
    long elsewhere = 0;
    for (Map.Entry<String, Sum> database : databases.entrySet()) {
      if (counts.test(database.getKey())) {
        all.calls += database.getValue().calls;
        all.millis += database.getValue().millis;
        all.queryMillis += database.getValue().queryMillis;
      } else {
        elsewhere += database.getValue().calls;
      }
    }
    List<Map.Entry<Key, Group>> ranked =
        ranked().stream()
            .filter(shape -> shape.getValue().calls > 0 && counts.test(shape.getKey().database()))
            .toList();
    boolean needsUse = connected == null || connected.isEmpty();
    List<Entry> entries =
        ranked.stream()
            .limit(most)
            .map(shape -> entry(shape.getKey(), shape.getValue(), all, needsUse))
            .toList();
    Workload.Totals totals =
        new Workload.Totals(all.calls, all.millis, all.queryMillis, ranked.size(), elsewhere);
    return new Workload(entries, totals, problems.all());
  }

  private void follow(Logged logged, List<Word> words) {
    SessionTrack session = sessions.get(logged.session());
    if (session == null && Word.at(words, 0).is("SET", "SELECT")) {
      session = new SessionTrack(lexicon);
      sessions.put(logged.session(), session);
      if (sessions.size() > MOST_SESSIONS) {
        sessions.remove(sessions.keySet().iterator().next());
      }
    }
    // The log itself says which database each statement ran in.
    if (session != null && !Word.at(words, 0).is("USE")) {
      session.follow(withoutSemicolon(logged.sql()), words, logged.place());
    }
  }

  /**
   * Each execution becomes the sample by its share of the time, so that the sample is typical of
   * it.
   */
  private void offer(Group group, Logged logged, List<SessionSetting> settings) {
    if (logged.parameters().isEmpty() && !group.sample.parameters().isEmpty()) {
      return;
    }
    double weight = Math.max(logged.millis(), 1e-6);
    group.weight += weight;
    if (random.nextDouble() * group.weight <= weight) {
      kept -= group.size();
      group.sample = logged;
      group.setup =
          new Entry.Setup(
              settings.stream()
                  .filter(setting -> setting.isScope() || setting.name().matches("time_?zone"))
                  .toList(),
              null);
      kept += group.size();
    }
  }

  private List<Map.Entry<Key, Group>> ranked() {
    Comparator<Group> lighter =
        Comparator.<Group>comparingDouble(group -> group.millis)
            .thenComparingLong(group -> group.calls);
    return groups.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(lighter.reversed()))
        .toList();
  }

  private void forgetLighterHalf() {
    List<Map.Entry<Key, Group>> ranked = ranked();
    for (int at = ranked.size() - 1; kept > MOST_KEPT / 2; at--) {
      kept -= ranked.get(at).getValue().size();
      groups.remove(ranked.get(at).getKey());
    }
  }

  private Entry entry(Key key, Group group, Sum all, boolean needsUse) {
    Markers markers = Markers.of(lexicon, withoutSemicolon(group.sample.sql()));
    List<Value> values =
        markers.names().isEmpty() ? null : Values.ofLog(group.sample.parameters(), markers.names());
    List<SessionSetting> settings = new ArrayList<>(group.setup.settings());
    if (needsUse && !key.database().isEmpty() && lexicon.product().isMySqlFamily()) {
      settings.add(0, new SessionSetting("use", "USE `" + key.database().replace("`", "``") + "`"));
    }
    Entry.Load load =
        new Entry.Load(group.calls, group.millis, all.millis > 0 ? group.millis / all.millis : 0);
    return new Entry(
        key.id(),
        group.sample.place(),
        markers.sql(),
        values,
        markers.names(),
        new Entry.Setup(settings, null),
        load);
  }

  private static String withoutSemicolon(String sql) {
    String text = sql.strip();
    while (text.endsWith(";")) {
      text = text.substring(0, text.length() - 1).strip();
    }
    return text;
  }
}

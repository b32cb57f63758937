package dev.unknot.serve.pool;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.check.readonly.Inspection;
import dev.unknot.dialect.Word;
import dev.unknot.guard.ReadOnlyGuard;
import dev.unknot.guard.SessionSetting;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The read-only guard's judgements. Each reads the catalogue, so it is kept for a few seconds. */
final class Verdicts {
  private static final long KEPT_NANOS = TimeUnit.SECONDS.toNanos(5);

  /**
   * @param refusal why a reader may not run the text; null if it may
   */
  record Verdict(@Nullable String refusal, boolean mayLeaveState, long madeAt) {}

  private record Key(
      @Nullable String catalog,
      @Nullable String schema,
      List<SessionSetting> settings,
      String words) {}

  private final BoundedCache<Key, Verdict> recent =
      new BoundedCache<>(
          4 << 20,
          (key, verdict) -> 200 + 2 * (key.words().length() + key.settings().toString().length()));
  private final ReadOnlyGuard guard;
  private final Backend backend;

  private final boolean severalUsers;

  Verdicts(ReadOnlyGuard guard, Backend backend, boolean severalUsers) {
    this.severalUsers = severalUsers;
    this.guard = guard;
    this.backend = backend;
  }

  Verdict on(Connection connection, Options options, String sql) throws SQLException {
    Key key = new Key(options.catalog(), options.schema(), options.settings(), withoutValues(sql));
    Verdict verdict = recent.get(key);
    if (verdict == null || System.nanoTime() - verdict.madeAt() > KEPT_NANOS) {
      verdict = afresh(connection, sql);
      recent.put(key, verdict);
    }
    return verdict;
  }

  /** All that the guard sees of a text, so that texts with other literals share a verdict. */
  private String withoutValues(String sql) {
    StringBuilder key = new StringBuilder();
    for (Word word : guard.syntax().words(sql)) {
      String seen = word.kind() == Word.Kind.NUMBER ? "" : word.key();
      key.append(word.kind().ordinal()).append(' ').append(seen.length()).append(' ').append(seen);
    }
    return key.toString();
  }

  /** For a writer's session, which may see other objects than the rest do. */
  Verdict afresh(Connection connection, String sql) throws SQLException {
    Inspection inspection = Inspection.of(connection, guard.syntax(), sql);
    String refusal = inspection.refusal();
    if (refusal == null && severalUsers) {
      refusal =
          Stream.concat(Stream.of(guard.syntax().words(sql)), inspection.views().stream())
              .map(Privacy::refusal)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
    }
    return new Verdict(
        refusal, refusal == null && backend.mayLeaveState(connection, sql), System.nanoTime());
  }
}

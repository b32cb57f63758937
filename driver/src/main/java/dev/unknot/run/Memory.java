package dev.unknot.run;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.dialect.CatalogReader;
import dev.unknot.dialect.Databases;
import dev.unknot.dialect.Engine;
import dev.unknot.ledger.Decline;
import dev.unknot.run.control.Control;
import dev.unknot.run.control.ControlFile;
import dev.unknot.run.control.VerdictFile;
import dev.unknot.run.settings.Mode;
import dev.unknot.run.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * All that connections learn from each other. The driver has one for its URLs, and each data source
 * one of its own. Every key holds an owner, which is equal for connections to one database with
 * equal settings. Whatever is evicted costs only time.
 */
public final class Memory {
  final Databases databases = new Databases();

  /** By {@link Shape#key}. A hash will do, as nothing that decides an answer is kept there. */
  final BoundedCache<Long, Shape> shapes = new BoundedCache<>(5_000, (key, shape) -> 1);

  /** The shape that a text last ran as, for explaining it without its values. */
  final BoundedCache<Long, Shape> lastShapes = new BoundedCache<>(5_000, (key, shape) -> 1);

  final BoundedCache<BasisKey, Basis> bases =
      new BoundedCache<>(12L << 20, (key, basis) -> basis.weight);
  final BoundedCache<TextKey, Planned> texts = new BoundedCache<>(24L << 20, Memory::bytes);

  /** By {@link Shape#key}. */
  final BoundedCache<Long, WriteHistory> writes = new BoundedCache<>(2_000, (key, times) -> 1);

  /** By owner and text. */
  final BoundedCache<String, WriteForm> writeForms =
      new BoundedCache<>(4 << 20, (key, form) -> 8000 + 2L * (key.length() + form.sql().length()));

  /** By owner and text, where nothing is measured. */
  final BoundedCache<String, Failure> failures =
      new BoundedCache<>(1 << 20, (key, failure) -> 200 + key.length());

  /** By owner, the session of a connection as it is handed out. */
  final BoundedCache<String, Seen> sessions = new BoundedCache<>(256, (owner, seen) -> 1);

  final BoundedCache<Long, Boolean> logged = new BoundedCache<>(10_000, (key, once) -> 1);

  private final BoundedCache<Definition, Long> firstSeen =
      new BoundedCache<>(4 << 20, (key, moment) -> 200 + key.stamp.weight());

  private final Map<String, ControlFile> controlFiles = new ConcurrentHashMap<>();
  private final Map<String, VerdictFile> verdictFiles = new ConcurrentHashMap<>();
  private final AtomicLong moment = new AtomicLong();

  record BasisKey(String owner, long shape, Situation situation) {}

  record TextKey(BasisKey basis, String sql, boolean prepared, long maxRows, String recipe) {}

  /** One form of one text or, until it expires, why that cannot be sent. */
  record Planned(@Nullable Rewrite rewrite, Decline decline, long expires) {}

  private record Definition(String owner, String scope, CatalogReader.Stamp stamp) {}

  record Failure(String reason, long expires) {}

  record Seen(Engine.Session session, long at) {}

  /** Connections that name the same file look at it together. */
  Control control(Settings settings) {
    String orders = settings.control();
    String verdicts = settings.verdicts();
    return new Control(
        orders.isEmpty()
            ? null
            : controlFiles.computeIfAbsent(orders, path -> new ControlFile(Path.of(path))),
        verdicts.isEmpty()
            ? null
            : verdictFiles.computeIfAbsent(verdicts, path -> new VerdictFile(Path.of(path))),
        settings.mode() == Mode.APPROVED);
  }

  /** A count that goes up whenever a table's definition is first read. */
  long moment() {
    return moment.get();
  }

  /** The moment from which all of these definitions are known to have held. */
  long knownSince(BasisKey where, Engine.Facts facts) {
    long latest = 0;
    for (Definition table : definitions(where, facts)) {
      Long since = firstSeen.get(table);
      if (since == null) {
        since = moment.incrementAndGet();
        firstSeen.put(table, since);
      }
      latest = Math.max(latest, since);
    }
    return latest;
  }

  /** Notes that one of these definitions has changed, so that it counts as new if it returns. */
  void forget(BasisKey where, Engine.Facts facts) {
    definitions(where, facts).forEach(firstSeen::remove);
  }

  private static List<Definition> definitions(BasisKey where, Engine.Facts facts) {
    return facts.tables().values().stream()
        .flatMap(Optional::stream)
        .map(stamp -> new Definition(where.owner, where.situation.scope(), stamp))
        .toList();
  }

  private static long bytes(TextKey key, Planned planned) {
    Rewrite rewrite = planned.rewrite;
    long bytes = 400 + 2L * key.sql.length();
    // A rewrite may keep a basis that its own cache has let go.
    return rewrite == null
        ? bytes
        : bytes + 4000 + 3L * rewrite.text().sql().length() + rewrite.overlay().weight();
  }
}

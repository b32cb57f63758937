package dev.unknot.dialect;

import dev.unknot.catalog.BoundedCache;
import java.util.List;

/**
 * What connections have read of their databases, for those that come later. Whoever opens them owns
 * one of these, and it goes with its owner.
 */
public final class Databases {
  /** Telling a server from its look-alikes takes a query, which a pool should pay only once. */
  final BoundedCache<List<String>, String> versions =
      new BoundedCache<>(256, (server, version) -> 1);

  final BoundedCache<CachedCatalog.Key, CachedCatalog.KnownTable> tables =
      new BoundedCache<>(16 << 20, (key, known) -> known.weight());
  final BoundedCache<CachedCatalog.Key, CachedCatalog.KnownRoutine> routines =
      new BoundedCache<>(4096, (key, known) -> 1);

  /**
   * One database among them.
   *
   * @param id equal for connections that may share what they read
   */
  public record Entry(Databases all, String id) {}
}

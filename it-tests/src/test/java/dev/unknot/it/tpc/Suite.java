package dev.unknot.it.tpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** A set of benchmark queries, read from the jars that publish them. */
public enum Suite {
  /** The 22 queries in Trino's generator. */
  TPCH("tpch", "io/trino/tpch/queries", List.of("")),
  /** The 99 queries in Spark's tests; four come in two parts, which makes 103. */
  TPCDS("tpcds", "tpcds", List.of("", "a", "b")),
  /** The 14 official variants, most of which spell out ROLLUP for databases that lack it. */
  TPCDS_VARIANTS("variants", "tpcds-v2.7.0", List.of("a"));

  private final String id;
  private final String folder;
  private final List<String> suffixes;

  Suite(String id, String folder, List<String> suffixes) {
    this.id = id;
    this.folder = folder;
    this.suffixes = suffixes;
  }

  /** A query as published, named like {@code tpcds/q14a}. See {@link Respelling}. */
  public record Query(String name, String text) {}

  public String id() {
    return id;
  }

  public List<Query> queries() {
    List<Query> queries = new ArrayList<>();
    for (int number = 1; number <= 99; number++) {
      for (String suffix : suffixes) {
        String name = "/q" + number + suffix;
        try (InputStream in = Suite.class.getResourceAsStream("/" + folder + name + ".sql")) {
          if (in != null) {
            queries.add(new Query(id + name, new String(in.readAllBytes(), UTF_8)));
          }
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return queries;
  }
}

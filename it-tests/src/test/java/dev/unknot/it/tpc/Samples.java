package dev.unknot.it.tpc;

import dev.unknot.sample.SampleTable;
import java.util.List;

/**
 * Small data sets on which benchmark queries have answers. The same request gives the same rows.
 */
interface Samples {
  /** How much data. */
  enum Size {
    NORMAL,
    /** For a query, or a form of it, that a database runs too slowly on the normal size. */
    SMALL
  }

  /**
   * Names a sample.
   *
   * @param seed counts the attempts at finding one that gives the query an answer
   */
  record Key(Suite.Query query, Size size, int seed) {}

  /**
   * The tables that the query reads, with their rows. A table whose rows are as before equals the
   * one before, and need not be loaded again.
   */
  List<SampleTable> draw(Key key);

  static Samples of(Suite suite) {
    return suite == Suite.TPCH ? TpchSamples.INSTANCE : TpcdsSamples.INSTANCE;
  }

  static boolean reads(Suite.Query query, SampleTable table) {
    return SqlText.has(query.text(), "\\b" + table.name() + "\\b");
  }
}

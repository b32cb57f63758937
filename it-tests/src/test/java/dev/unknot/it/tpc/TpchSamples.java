package dev.unknot.it.tpc;

import dev.unknot.sample.SampleTable;
import dev.unknot.sample.Tpch;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Generated TPC-H data, in which some parts and nations are what the query looks for. */
final class TpchSamples implements Samples {
  static final Samples INSTANCE = new TpchSamples();

  // The first order large enough for q18 comes at scale 0.0012.
  private static final double NORMAL_SCALE = 0.002;

  private final List<SampleTable> normal = Tpch.tables(NORMAL_SCALE);
  private final List<SampleTable> small = Tpch.tables(Tpch.MIN_SCALE);

  private TpchSamples() {}

  @Override
  public List<SampleTable> draw(Key key) {
    Wishes wishes = new Wishes(key.query().text(), "");
    Random random = new Random(key.seed());
    return (key.size() == Size.NORMAL ? normal : small)
        .stream()
            .filter(table -> Samples.reads(key.query(), table))
            .map(
                table ->
                    switch (table.name()) {
                      case "part", "nation" -> everyFourthAsWished(table, wishes, random);
                      default -> table;
                    })
            .toList();
  }

  private static SampleTable everyFourthAsWished(SampleTable table, Wishes wishes, Random random) {
    List<List<Object>> rows = new ArrayList<>();
    for (List<Object> row : table.rows()) {
      if (random.nextInt(4) == 0) {
        wishes.grant(table, row, rows.size(), random);
      }
      rows.add(row);
    }
    return table.withRows(rows);
  }
}

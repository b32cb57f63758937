package dev.unknot.it.tpc;

import dev.unknot.sample.SampleTable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Picks keys of date_dim: mostly from a few days that the query asks about, so that sales meet. */
final class SampleDays {
  private static final int FAVOURITES = 10;
  private static final int DATE_COLUMN = 2;

  private final List<Integer> favourites = new ArrayList<>();
  private final List<Integer> others = new ArrayList<>();

  SampleDays(SampleTable dateDim, Wishes wishes, Random random) {
    TreeMap<Long, List<Integer>> byConditionsMet = new TreeMap<>();
    for (List<Object> row : dateDim.rows()) {
      int key = (Integer) row.get(0);
      long met =
          IntStream.range(0, row.size())
              .filter(at -> wishes.accepts(dateDim.columns().get(at).name(), row.get(at)))
              .count();
      byConditionsMet.computeIfAbsent(met, none -> new ArrayList<>()).add(key);
      if (met > 0) {
        others.add(key);
      }
      if (wishes.dates().contains(date(row))) {
        favourites.addAll(List.of(key, key, key + 1, key + 9, key - 9));
      }
    }
    List<Integer> best = byConditionsMet.lastEntry().getValue();
    while (wishes.dates().isEmpty() && favourites.size() < FAVOURITES) {
      int day = best.get(random.nextInt(best.size()));
      favourites.add(day);
      // Some queries compare a week with the one 52 or 53 weeks later.
      IntStream.of(day + 52 * 7, day + 53 * 7).filter(best::contains).forEach(favourites::add);
    }
    List<Integer> worst = byConditionsMet.firstEntry().getValue();
    for (int count = Math.max(others.size() / 2, 20); count > 0; count--) {
      others.add(worst.get(random.nextInt(worst.size())));
    }
  }

  static LocalDate date(List<Object> row) {
    return (LocalDate) row.get(DATE_COLUMN);
  }

  int pick(Random random) {
    List<Integer> from = random.nextInt(4) > 0 ? favourites : others;
    return from.get(random.nextInt(from.size()));
  }
}

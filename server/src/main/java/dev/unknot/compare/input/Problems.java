package dev.unknot.compare.input;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files and entries that could not be read, counted by cause. */
public final class Problems {
  /** Of an entry's cause, only this many places are kept. */
  private static final int MOST_PLACES = 20;

  private final Map<String, Problem> byCause = new LinkedHashMap<>();

  /** One cause, how often it was met, and the first places. */
  public record Problem(String cause, long count, List<String> places) {
    /** As in "a.log:7, a.log:9 and 3 more: it is cut short". */
    public String describe() {
      String more = count > places.size() ? " and " + (count - places.size()) + " more" : "";
      return String.join(", ", places) + more + ": " + cause;
    }
  }

  public void addEntry(String place, String cause) {
    add(place, cause, MOST_PLACES);
  }

  public void addFile(String place, String cause) {
    add(place, cause, Integer.MAX_VALUE);
  }

  public List<Problem> all() {
    return List.copyOf(byCause.values());
  }

  private void add(String place, String cause, int mostPlaces) {
    Problem before = byCause.getOrDefault(cause, new Problem(cause, 0, new ArrayList<>()));
    if (before.places().size() < mostPlaces) {
      before.places().add(place);
    }
    byCause.put(cause, new Problem(cause, before.count() + 1, before.places()));
  }
}

package dev.unknot.run.control;

import dev.unknot.ledger.Decline;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The file of {@code unknot.control}, whose format docs/control.md gives. */
public final class ControlFile {
  private static final String SOURCE = "in the control file";
  private static final Pattern LINE =
      Pattern.compile(
          "(?i)(?:off|version 1|ban (%1$s)|pin (%1$s) (\\S.*))?".formatted(Fingerprint.ID));

  private final WatchedFile<Orders> file;

  /**
   * All that the file says.
   *
   * @param off what holds for every statement, if Unknot is switched off
   */
  record Orders(@Nullable Order off, Map<String, Order> byId) {}

  public ControlFile(Path path) {
    file = new WatchedFile<>(path, ControlFile::parse, fault -> switchOff(path, fault));
  }

  Orders orders() {
    return file.get();
  }

  private static Orders parse(String text) {
    Order off = null;
    Map<String, Order> byId = new HashMap<>();
    List<String> lines = text.lines().toList();
    for (int at = 0; at < lines.size(); at++) {
      String order = lines.get(at).replaceFirst("(^|\\s)#.*", "").replaceAll("\\h+", " ").strip();
      Matcher line = LINE.matcher(order);
      if (!line.matches()) {
        throw new IllegalArgumentException(
            "line " + (at + 1) + " is none of: version 1, off, ban ID, pin ID FORM");
      } else if (line.group(1) != null) {
        byId.put(line.group(1).toLowerCase(Locale.ROOT), Order.ban(SOURCE));
      } else if (line.group(2) != null) {
        // A ban wins, wherever it stands.
        byId.merge(
            line.group(2).toLowerCase(Locale.ROOT),
            Order.pin(line.group(3), SOURCE),
            (earlier, pin) -> earlier.ban() == null ? pin : earlier);
      } else if (order.equalsIgnoreCase("off")) {
        off = new Order(Decline.SWITCHED_OFF, null, "rewriting is switched off " + SOURCE);
      }
    }
    return new Orders(off, byId);
  }

  /** The line that cannot be read may be a ban. */
  private static Orders switchOff(Path path, String fault) {
    String reason = "Unknot is off until the control file " + path + " is mended: " + fault;
    System.getLogger("dev.unknot").log(Level.WARNING, reason + ".");
    return new Orders(new Order(Decline.SWITCHED_OFF, null, reason), Map.of());
  }
}

package dev.unknot.run.control;

import dev.unknot.ledger.Decline;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What holds for the statements of one connection, from JMX and from its files.
 *
 * @param approvedOnly whether a statement needs a pin to be rewritten
 */
public record Control(
    @Nullable ControlFile file, @Nullable VerdictFile verdicts, boolean approvedOnly) {
  private static final String SOURCE = "through JMX";
  private static final String HINT = "/* unknot:form ";
  private static final Order NOT_APPROVED =
      new Order(
          Decline.NOT_APPROVED, null, "unknot.mode is approved, and no form is pinned for it");

  /** Like the bean, these are for all connections. */
  private static final Map<String, Order> BY_JMX = new ConcurrentHashMap<>();

  /** Whether no statement's id matters. */
  public boolean isIdle() {
    return file == null && verdicts == null && !approvedOnly && BY_JMX.isEmpty();
  }

  /** Null unless the file switches everything off. */
  public @Nullable Order off() {
    return file == null ? null : file.orders().off();
  }

  /** A ban from either source wins, and then a pin through JMX. */
  public Order orderFor(String id) {
    Order written = off();
    if (written == null && file != null) {
      written = file.orders().byId().get(id);
    }
    Order order =
        written != null && written.ban() != null ? written : BY_JMX.getOrDefault(id, written);
    return order != null ? order : approvedOnly ? NOT_APPROVED : Order.NONE;
  }

  public VerdictFile.@Nullable Kept kept(String id) {
    return verdicts == null ? null : verdicts.get(id);
  }

  /** False if it is worth trying again. */
  public boolean keep(String id, VerdictFile.Kept verdict) {
    return verdicts == null || verdicts.keep(id, verdict);
  }

  /** What to put before a text so that a connection of Unknot's own sends this form of it. */
  public static String hint(String form) {
    return HINT + form + " */ ";
  }

  /** The pin that a text begins with; null if it has none. */
  public static @Nullable Order hinted(String sql) {
    String text = sql.stripLeading();
    int end = text.startsWith(HINT) ? text.indexOf("*/") : -1;
    return end < 0 ? null : Order.pin(text.substring(HINT.length(), end), "for this comparison");
  }

  public static void ban(String id) {
    BY_JMX.put(checked(id), Order.ban(SOURCE));
  }

  public static void pin(String id, String form) {
    if (form.isBlank()) {
      throw new IllegalArgumentException("Give the form that EXPLAIN REWRITE shows.");
    }
    BY_JMX.put(checked(id), Order.pin(form, SOURCE));
  }

  public static void release(String id) {
    BY_JMX.remove(checked(id));
  }

  /** For each id, {@code ban} or {@code pin FORM}. */
  public static Map<String, String> ordersByJmx() {
    Map<String, String> orders = new TreeMap<>();
    BY_JMX.forEach(
        (id, order) -> orders.put(id, order.form() == null ? "ban" : "pin " + order.form()));
    return orders;
  }

  private static String checked(String id) {
    String plain = id.strip().toLowerCase(Locale.ROOT);
    if (!plain.matches(Fingerprint.ID)) {
      throw new IllegalArgumentException("An id looks like 8d60ff12-3a73.");
    }
    return plain;
  }
}

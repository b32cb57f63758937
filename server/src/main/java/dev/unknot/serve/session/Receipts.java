package dev.unknot.serve.session;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Tells a request that is sent again from one that is meant to run again, though their bytes are
 * the same. A reply sets a cookie to a new value, so a client that shows the same value twice has
 * not had the reply. Statements have separate cookies, as threads may use them side by side.
 */
public final class Receipts {
  /** Every client gets this one, and shows by it that it keeps cookies. */
  private static final String ANY = "unknot";

  private final Map<String, String> shown;
  private final byte[] request;
  private final Map<String, String> issued = new HashMap<>();

  /** Equal for a request and its resend. */
  record Key(String receipt, ByteBuffer digest) {}

  /**
   * @param shown the request's cookies
   */
  public Receipts(Map<String, String> shown, byte[] request) {
    this.shown = shown;
    this.request = request;
    if (!areKept()) {
      issued.put(ANY, "1");
    }
  }

  /** The cookies for the reply. */
  public Map<String, String> issued() {
    return issued;
  }

  boolean areKept() {
    return shown.containsKey(ANY);
  }

  /** Identifies the request, and has the reply carry a new receipt. */
  Key renew(String slot) {
    String name = ANY + "-" + slot;
    issued.put(name, Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36));
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(request);
      return new Key(shown.getOrDefault(name, ""), ByteBuffer.wrap(digest));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}

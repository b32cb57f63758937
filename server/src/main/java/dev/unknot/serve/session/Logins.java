package dev.unknot.serve.session;

import dev.unknot.serve.config.PasswordHash;
import dev.unknot.serve.config.User;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;

/** Checks passwords. */
public final class Logins {
  private final Map<String, User> users;
  private final byte[] pepper = new byte[32];

  /** HTTP repeats the password in every request, and the real hash is too slow for that. */
  private final Map<String, byte[]> accepted = new ConcurrentHashMap<>();

  /** One hash at a time, so that wrong passwords cannot take the processors from queries. */
  private final ReentrantLock hashing = new ReentrantLock(true);

  public Logins(Map<String, User> users) {
    this.users = users;
    new SecureRandom().nextBytes(pepper);
  }

  public boolean areRequired() {
    return !users.isEmpty();
  }

  public User check(String name, String password) throws SQLException {
    User user = users.get(name);
    byte[] digest = digest(password);
    if (user != null && MessageDigest.isEqual(digest, accepted.get(name))) {
      return user;
    }
    if (hashing.getQueueLength() >= 128) {
      throw new SQLException("Too many logins are waiting. Try again.", "53300");
    }
    hashing.lock();
    try {
      // An unknown name takes as long as a known one.
      PasswordHash hash = (user == null ? users.values().iterator().next() : user).password();
      if ((MessageDigest.isEqual(digest, accepted.get(name)) || hash.matches(password))
          && user != null) {
        accepted.put(name, digest);
        return user;
      }
    } finally {
      hashing.unlock();
    }
    throw new SQLException("Wrong user or password.", "28000");
  }

  private byte[] digest(String password) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      sha.update(pepper);
      return sha.digest(password.getBytes(StandardCharsets.UTF_8));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}

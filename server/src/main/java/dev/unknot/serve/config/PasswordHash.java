package dev.unknot.serve.config;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** A salted hash, written as {@code pbkdf2-sha256:ITERATIONS:SALT:HASH} with Base64 parts. */
public final class PasswordHash {
  private static final Pattern FORMAT =
      Pattern.compile("pbkdf2-sha256:([1-9]\\d{3,6}):([\\w-]{22}):([\\w-]{43})");
  private static final int ITERATIONS = 600_000;

  private final int iterations;
  private final byte[] salt;
  private final byte[] hash;

  private PasswordHash(int iterations, byte[] salt, byte[] hash) {
    this.iterations = iterations;
    this.salt = salt;
    this.hash = hash;
  }

  public static PasswordHash of(String password) {
    return of(password, ITERATIONS);
  }

  public static PasswordHash of(String password, int iterations) {
    byte[] salt = new byte[16];
    new SecureRandom().nextBytes(salt);
    return new PasswordHash(iterations, salt, derive(password, salt, iterations));
  }

  static Optional<PasswordHash> parse(String text) {
    Matcher parts = FORMAT.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    Base64.Decoder base64 = Base64.getUrlDecoder();
    return Optional.of(
        new PasswordHash(
            Integer.parseInt(parts.group(1)),
            base64.decode(parts.group(2)),
            base64.decode(parts.group(3))));
  }

  /** Slow on purpose. */
  public boolean matches(String password) {
    return MessageDigest.isEqual(hash, derive(password, salt, iterations));
  }

  public String format() {
    Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
    return "pbkdf2-sha256:"
        + iterations
        + ":"
        + base64.encodeToString(salt)
        + ":"
        + base64.encodeToString(hash);
  }

  private static byte[] derive(String password, byte[] salt, int iterations) {
    try {
      return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
          .generateSecret(new PBEKeySpec(password.toCharArray(), salt, iterations, 256))
          .getEncoded();
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException("This Java has no PBKDF2", missing);
    }
  }
}

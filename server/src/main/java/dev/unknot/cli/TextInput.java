package dev.unknot.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Text as editors save it: UTF-8, or UTF-16 with a byte order mark. */
final class TextInput {
  private static final int MAX_MEGABYTES = 16;
  private static final int MAX_BYTES = MAX_MEGABYTES << 20;
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private TextInput() {}

  static String read(Path file) throws CannotStartException {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString());
    } catch (IOException failure) {
      throw unreadable(file.toString(), failure);
    }
  }

  static String read(InputStream in, String name) throws CannotStartException {
    try {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IOException("it is larger than " + MAX_MEGABYTES + " MB");
      }
      // Either byte order's mark starts with a byte that UTF-8 never uses.
      boolean utf16 = bytes.length >= 2 && Byte.toUnsignedInt(bytes[0]) >= 0xFE;
      String text = (utf16 ? UTF_16 : UTF_8).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? text.substring(1) : text;
    } catch (IOException failure) {
      throw unreadable(name, failure);
    }
  }

  private static CannotStartException unreadable(String name, IOException failure) {
    String cause = failure.getMessage();
    if (failure instanceof NoSuchFileException) {
      cause = "no such file";
    } else if (failure instanceof AccessDeniedException) {
      cause = "permission denied";
    } else if (failure instanceof CharacterCodingException) {
      cause = "it is neither UTF-8 nor UTF-16";
    }
    return new CannotStartException("Cannot read " + name + ": " + cause, failure);
  }
}

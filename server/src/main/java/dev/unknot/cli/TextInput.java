package dev.unknot.cli;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;

/** Text as editors save it: UTF-8, or what its byte order mark says. */
record TextInput(InputStream bytes, Charset charset) {
  private static final int MAX_MEGABYTES = 16;
  private static final int MAX_BYTES = MAX_MEGABYTES << 20;

  static TextInput of(InputStream in) throws IOException {
    BOMInputStream text =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    Charset charset = Charsets.toCharset(text.getBOMCharsetName(), StandardCharsets.UTF_8);
    return new TextInput(new BufferedInputStream(text), charset);
  }

  static String read(Path file) throws CannotStartException {
    try (InputStream in = Files.newInputStream(file)) {
      return of(in).whole();
    } catch (IOException failure) {
      throw new CannotStartException("Cannot read " + file + ": " + cause(failure), failure);
    }
  }

  /** The first characters, which are then read again. */
  String start() throws IOException {
    int length = 1 << 16;
    bytes.mark(length);
    String start = new String(bytes.readNBytes(length), charset);
    bytes.reset();
    return start;
  }

  String whole() throws IOException {
    byte[] all = bytes.readNBytes(MAX_BYTES + 1);
    if (all.length > MAX_BYTES) {
      throw new IOException("it is larger than " + MAX_MEGABYTES + " MB");
    }
    return charset.newDecoder().decode(ByteBuffer.wrap(all)).toString();
  }

  /** For a log, whose entries are in the encodings of their clients: a bad byte spoils only one. */
  Reader stream() {
    return new InputStreamReader(bytes, charset);
  }

  static String cause(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof CharacterCodingException) {
      return "it is not UTF-8. Save it as that";
    }
    return String.valueOf(failure.getMessage());
  }
}

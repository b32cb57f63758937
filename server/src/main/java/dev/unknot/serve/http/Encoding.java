package dev.unknot.serve.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.metrics.noop.NoopMetricsSystem;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.remote.JsonHandler;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.ProtobufHandler;
import org.apache.calcite.avatica.remote.ProtobufTranslation;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.apache.calcite.avatica.remote.Service;

/** Avatica's two encodings. The stock client labels both alike, so the first bytes decide. */
enum Encoding {
  JSON("application/json;charset=utf-8") {
    @Override
    byte[] answer(Service service, byte[] request) throws IOException {
      try (JsonParser parser = JsonService.MAPPER.createParser(request)) {
        while (parser.nextToken() != null) {
          refuseClassName(
              "clazz".equals(parser.currentName())
                  && parser.currentToken() == JsonToken.VALUE_STRING);
        }
      }
      JsonHandler handler =
          new JsonHandler(service, NoopMetricsSystem.getInstance()) {
            @Override
            public HandlerResponse<String> convertToErrorResponse(Exception failure) {
              throw unchecked(failure);
            }
          };
      return handler
          .apply(new String(request, StandardCharsets.UTF_8))
          .getResponse()
          .getBytes(StandardCharsets.UTF_8);
    }

    @Override
    byte[] encode(Service.Response response) throws IOException {
      return JsonService.MAPPER.writeValueAsBytes(response);
    }
  },

  PROTOBUF("application/octet-stream") {
    @Override
    byte[] answer(Service service, byte[] request) throws IOException {
      Common.WireMessage message = Common.WireMessage.parseFrom(request);
      if (message.getName().endsWith("$ExecuteRequest")) {
        Common.StatementHandle statement =
            Requests.ExecuteRequest.parseFrom(message.getWrappedMessage()).getStatementHandle();
        refuseClassName(!statement.getSignature().getCursorFactory().getClassName().isEmpty());
      }
      ProtobufHandler handler =
          new ProtobufHandler(service, TRANSLATION, NoopMetricsSystem.getInstance()) {
            @Override
            public HandlerResponse<byte[]> convertToErrorResponse(Exception failure) {
              throw unchecked(failure);
            }
          };
      return handler.apply(request).getResponse();
    }

    @Override
    byte[] encode(Service.Response response) throws IOException {
      return TRANSLATION.serializeResponse(response);
    }
  };

  private static final ProtobufTranslation TRANSLATION = new ProtobufTranslationImpl();

  final String contentType;

  Encoding(String contentType) {
    this.contentType = contentType;
  }

  /** A protobuf request starts with the tag of its name, which is also a line feed. */
  static Encoding of(byte[] request) {
    int at = 0;
    while (at < request.length && Character.isWhitespace(request[at])) {
      at++;
    }
    return at < request.length && request[0] == '\n' && request[at] != '{' ? PROTOBUF : JSON;
  }

  abstract byte[] answer(Service service, byte[] request) throws IOException;

  abstract byte[] encode(Service.Response response) throws IOException;

  /** The database's message, state and code, and neither a stack trace nor an address. */
  byte[] error(SQLException error) throws IOException {
    String message =
        Objects.requireNonNullElse(error.getMessage(), "The database gave no message.")
            // Spark's messages end in a stack trace.
            .split("\\n\\tat ", 2)[0];
    return encode(
        new Service.ErrorResponse(
            List.of(""),
            message,
            error.getErrorCode(),
            error.getSQLState(),
            AvaticaSeverity.ERROR,
            null));
  }

  /** Avatica would load any class that a request names, before a login is checked. */
  private static void refuseClassName(boolean present) throws IOException {
    if (present) {
      throw new IOException("The request names a class.");
    }
  }

  private static RuntimeException unchecked(Exception failure) {
    return failure instanceof RuntimeException runtime
        ? runtime
        : new IllegalArgumentException(failure);
  }
}

package dev.unknot.it.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import org.apache.calcite.avatica.remote.JsonService;

/** A server's address, and the ways to talk to it: the stock client, and plain HTTP. */
class Endpoint {
  static final List<String> ENCODINGS = List.of("protobuf", "json");
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final URI uri;

  Endpoint(URI uri) {
    this.uri = uri;
  }

  String jdbcUrl(String suffix) {
    return "jdbc:avatica:remote:url=" + uri + suffix;
  }

  Connection connect() throws SQLException {
    return connect("protobuf");
  }

  Connection connect(String encoding) throws SQLException {
    return DriverManager.getConnection(jdbcUrl(";serialization=" + encoding));
  }

  HttpResponse<String> get(String path, String... headers) throws Exception {
    return send(HttpRequest.newBuilder(uri.resolve(path)), headers);
  }

  /** Posts JSON, in which Avatica accepts single quotes and bare names. */
  JsonNode post(String json, String... headers) throws Exception {
    return JsonService.MAPPER.readTree(send(json, headers).body());
  }

  HttpResponse<String> send(String body, String... headers) throws Exception {
    return send(
        HttpRequest.newBuilder(uri).POST(HttpRequest.BodyPublishers.ofString(body)), headers);
  }

  /** The sum of the samples whose line starts so. */
  double metric(String start) throws Exception {
    return get("/metrics")
        .body()
        .lines()
        .filter(line -> line.startsWith(start))
        .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
        .reduce(Double::sum)
        .orElseThrow();
  }

  int connectionsInUse() throws Exception {
    return (int) metric("unknot_server_borrowed");
  }

  static String[] basic(String user, String password) {
    byte[] login = (user + ":" + password).getBytes(StandardCharsets.UTF_8);
    return new String[] {"Authorization", "Basic " + Base64.getEncoder().encodeToString(login)};
  }

  private static HttpResponse<String> send(HttpRequest.Builder request, String... headers)
      throws Exception {
    if (headers.length > 0) {
      request.headers(headers);
    }
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}

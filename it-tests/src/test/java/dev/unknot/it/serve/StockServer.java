package dev.unknot.it.serve;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.apache.calcite.avatica.jdbc.JdbcMeta;
import org.apache.calcite.avatica.metrics.noop.NoopMetricsSystem;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.remote.ProtobufHandler;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Avatica's own JdbcMeta on the raw driver, to measure beside ours. It runs on Jetty 12 as ours
 * does, since Avatica's Jetty 9 cannot share a class path with that.
 */
public final class StockServer extends Handler.Abstract {
  private final ProtobufHandler avatica;

  private StockServer(String url) throws SQLException {
    avatica =
        new ProtobufHandler(
            new LocalService(new JdbcMeta(url)),
            new ProtobufTranslationImpl(),
            NoopMetricsSystem.getInstance());
  }

  /** Reads the database's URL from the file that the argument names. */
  public static void main(String[] args) throws Exception {
    var jetty = new org.eclipse.jetty.server.Server(new InetSocketAddress("127.0.0.1", 0));
    jetty.setHandler(new StockServer(Files.readString(Path.of(args[0]))));
    jetty.start();
    System.out.println(Child.READY + "http://127.0.0.1:" + jetty.getURI().getPort());
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    var answer = avatica.apply(Request.asInputStream(request).readAllBytes());
    response.setStatus(answer.getStatusCode());
    response.write(true, ByteBuffer.wrap(answer.getResponse()), callback);
    return true;
  }
}

package dev.unknot.it.serve;

import java.net.URI;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Clients that hold unread results and an open transaction, and wait to be killed. */
public final class DoomedClients {
  private DoomedClients() {}

  /** Takes the server's address. */
  public static void main(String[] args) throws Exception {
    Endpoint server = new Endpoint(URI.create(args[0]));
    Connection writer = server.connect();
    writer.setAutoCommit(false);
    List<Connection> readers = List.of(server.connect(), server.connect());
    for (Connection reader : readers) {
      reader.setReadOnly(true);
      reader.createStatement().executeQuery("SELECT * FROM items");
    }
    Sql.run(writer, "INSERT INTO uncommitted VALUES (1)");
    System.out.println(Child.READY + server.uri);
    new CountDownLatch(1).await();
  }
}

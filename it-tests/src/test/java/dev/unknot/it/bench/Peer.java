package dev.unknot.it.bench;

import dev.unknot.it.Database;
import java.sql.Connection;

/** Another optimizer that turns SQL into SQL. */
interface Peer {
  /** The peer's text for a query on this connection. Any exception means that it has none. */
  String rewrite(String sql, Connection raw, Database database) throws Exception;

  /** Calcite, which only the Maven profile of that name compiles. */
  static Peer calcite() {
    try {
      return Class.forName("dev.unknot.it.bench.CalcitePeer")
          .asSubclass(Peer.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | NoClassDefFoundError e) {
      throw new IllegalStateException(
          "To time Calcite, set WITH_CALCITE=1 and delete it-tests/target/classpath.txt", e);
    }
  }
}

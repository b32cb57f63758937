/**
 * A client's session, lent to the engine between two of the client's requests. The engine asks
 * databases through JDBC, so this is as much of JDBC as it uses, over the relay's connection.
 */
@NullMarked
package dev.unknot.serve.postgres.lent;

import org.jspecify.annotations.NullMarked;

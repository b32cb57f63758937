/** Finds the queries among a client's requests, and has the engine answer those that are slow. */
@NullMarked
package dev.unknot.serve.postgres.query;

import org.jspecify.annotations.NullMarked;

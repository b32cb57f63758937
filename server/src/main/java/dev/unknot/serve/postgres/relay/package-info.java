/**
 * Carries messages between a client and its session, and knows which reply answers which request.
 */
@NullMarked
package dev.unknot.serve.postgres.relay;

import org.jspecify.annotations.NullMarked;

/**
 * The framing of PostgreSQL's protocol, version 3. A message's type is the letter that it has
 * there.
 */
@NullMarked
package dev.unknot.serve.postgres.wire;

import org.jspecify.annotations.NullMarked;

/**
 * The port on which the server speaks PostgreSQL's protocol: who gets in, and to which database.
 */
@NullMarked
package dev.unknot.serve.postgres;

import org.jspecify.annotations.NullMarked;

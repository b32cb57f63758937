/** Reads a database's logs and statistics. Internal: it may change in any release. */
@NullMarked
package dev.unknot.compare.log;

import org.jspecify.annotations.NullMarked;

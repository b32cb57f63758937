/** SQLite. Internal: it may change in any release. */
@NullMarked
package dev.unknot.dialect.sqlite;

import org.jspecify.annotations.NullMarked;

/** PostgreSQL. Internal: it may change in any release. */
@NullMarked
package dev.unknot.dialect.postgres;

import org.jspecify.annotations.NullMarked;

/** The JDBC objects that an application holds. Internal: it may change in any release. */
@NullMarked
package dev.unknot.jdbc;

import org.jspecify.annotations.NullMarked;

/** Spark SQL. Internal: it may change in any release. */
@NullMarked
package dev.unknot.dialect.spark;

import org.jspecify.annotations.NullMarked;

/** Counters and events for operators. Internal: it may change in any release. */
@NullMarked
package dev.unknot.jdbc.monitor;

import org.jspecify.annotations.NullMarked;

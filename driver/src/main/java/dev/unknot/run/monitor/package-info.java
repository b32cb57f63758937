/** Counters and events for operators. Internal: it may change in any release. */
@NullMarked
package dev.unknot.run.monitor;

import org.jspecify.annotations.NullMarked;

/** Deciding, and remembering, which text to send. Internal: it may change in any release. */
@NullMarked
package dev.unknot.run;

import org.jspecify.annotations.NullMarked;

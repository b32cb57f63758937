/** Choosing among texts by their measured times. Internal: it may change in any release. */
@NullMarked
package dev.unknot.run.verdict;

import org.jspecify.annotations.NullMarked;

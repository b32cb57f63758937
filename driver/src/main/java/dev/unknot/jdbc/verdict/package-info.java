/** Choosing among texts by their measured times. Internal: it may change in any release. */
@NullMarked
package dev.unknot.jdbc.verdict;

import org.jspecify.annotations.NullMarked;

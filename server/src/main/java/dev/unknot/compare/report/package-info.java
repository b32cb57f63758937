/**
 * The results of a comparison, for a terminal, a browser and a program. Internal: it may change in
 * any release.
 */
@NullMarked
package dev.unknot.compare.report;

import org.jspecify.annotations.NullMarked;

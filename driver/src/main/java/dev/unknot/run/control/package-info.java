/**
 * What an operator or an earlier run says about a statement. Internal: it may change in any
 * release.
 */
@NullMarked
package dev.unknot.run.control;

import org.jspecify.annotations.NullMarked;

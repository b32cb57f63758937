/**
 * Runs two statements without writing, and tells whether their answers agree. Internal: it may
 * change in any release.
 */
@NullMarked
package dev.unknot.check.answer;

import org.jspecify.annotations.NullMarked;

/** Reads statements from scripts and capture files. Internal: it may change in any release. */
@NullMarked
package dev.unknot.compare.input;

import org.jspecify.annotations.NullMarked;

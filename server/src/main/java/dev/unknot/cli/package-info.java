/** The command line. Internal: it may change in any release. */
@NullMarked
package dev.unknot.cli;

import org.jspecify.annotations.NullMarked;

/** The server for BI tools. Internal: it may change in any release. */
@NullMarked
package dev.unknot.serve;

import org.jspecify.annotations.NullMarked;

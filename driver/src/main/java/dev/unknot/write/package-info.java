/** From a plan back to SQL. Internal: it may change in any release. */
@NullMarked
package dev.unknot.write;

import org.jspecify.annotations.NullMarked;

/** What differs between databases. Internal: it may change in any release. */
@NullMarked
package dev.unknot.dialect;

import org.jspecify.annotations.NullMarked;

/** H2. Internal: it may change in any release. */
@NullMarked
package dev.unknot.dialect.h2;

import org.jspecify.annotations.NullMarked;

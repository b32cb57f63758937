/** Plain delegation to a database's own driver. Internal: it may change in any release. */
@NullMarked
package dev.unknot.jdbc.forward;

import org.jspecify.annotations.NullMarked;

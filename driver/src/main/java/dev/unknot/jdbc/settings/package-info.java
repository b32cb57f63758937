/** Reading and checking the unknot.* settings. Internal: it may change in any release. */
@NullMarked
package dev.unknot.jdbc.settings;

import org.jspecify.annotations.NullMarked;

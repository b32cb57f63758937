/** Reading and checking the unknot.* settings. Internal: it may change in any release. */
@NullMarked
package dev.unknot.run.settings;

import org.jspecify.annotations.NullMarked;

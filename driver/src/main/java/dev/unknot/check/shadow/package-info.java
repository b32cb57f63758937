/**
 * Shadow mode and capture: what is made of the statements that an application runs. Internal: it
 * may change in any release.
 */
@NullMarked
package dev.unknot.check.shadow;

import org.jspecify.annotations.NullMarked;

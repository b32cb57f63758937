/** Generated sample data, and loading it. Internal: it may change in any release. */
@NullMarked
package dev.unknot.sample;

import org.jspecify.annotations.NullMarked;

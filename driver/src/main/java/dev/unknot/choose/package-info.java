/** Planning a statement, and choosing the form to send. Internal: it may change in any release. */
@NullMarked
package dev.unknot.choose;

import org.jspecify.annotations.NullMarked;

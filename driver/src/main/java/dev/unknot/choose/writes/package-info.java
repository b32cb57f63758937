/** Puts the forms of a query back into the write that holds it, where that is safe. */
@NullMarked
package dev.unknot.choose.writes;

import org.jspecify.annotations.NullMarked;

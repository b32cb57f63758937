/** Finds and runs custom rules, which see plans only through the views of the public API. */
@NullMarked
package dev.unknot.rule.custom;

import org.jspecify.annotations.NullMarked;

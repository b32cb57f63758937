/** Rules for statements that keep few of their rows. */
@NullMarked
package dev.unknot.rule.page;

import org.jspecify.annotations.NullMarked;

/** Restates arithmetic that can fail, so that a rule may run it on rows that the original skips. */
@NullMarked
package dev.unknot.rule.defuse;

import org.jspecify.annotations.NullMarked;

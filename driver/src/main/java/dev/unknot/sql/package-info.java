/** From text to a syntax tree: screen, lexer and parser. Internal: it may change in any release. */
@NullMarked
package dev.unknot.sql;

import org.jspecify.annotations.NullMarked;

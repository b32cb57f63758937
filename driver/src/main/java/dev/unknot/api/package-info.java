/**
 * Custom rewrite rules. Start at {@link dev.unknot.api.Rule}.
 *
 * <p>This package is public API. Only {@code Rule} is meant to be implemented by applications; the
 * other interfaces may gain methods, and the enums may gain constants.
 */
@NullMarked
package dev.unknot.api;

import org.jspecify.annotations.NullMarked;

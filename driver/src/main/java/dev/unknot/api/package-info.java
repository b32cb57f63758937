/**
 * Custom rewrite rules, starting at {@link dev.unknot.api.Rule}, and monitoring, through {@link
 * dev.unknot.api.Statistics} and {@link dev.unknot.api.Listener}.
 *
 * <p>This package is public API. Only {@code Rule} and {@code Listener} are meant to be implemented
 * by applications; the other interfaces may gain methods, and the enums may gain constants.
 */
@NullMarked
package dev.unknot.api;

import org.jspecify.annotations.NullMarked;

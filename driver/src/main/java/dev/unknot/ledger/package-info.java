/**
 * The figures and events that {@code run.monitor} writes and {@code api} reads. It knows neither.
 * Internal: it may change in any release.
 */
@NullMarked
package dev.unknot.ledger;

import org.jspecify.annotations.NullMarked;

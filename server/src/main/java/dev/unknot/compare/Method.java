package dev.unknot.compare;

import dev.unknot.check.answer.Tolerance;
import java.time.Duration;

/**
 * How statements are compared and timed.
 *
 * @param runs the most timed runs of a side; 0 compares answers only
 * @param budget the time after which a side that has run twice is run no more
 * @param timeout for one run
 */
public record Method(int runs, Duration budget, Duration timeout, Tolerance tolerance) {}

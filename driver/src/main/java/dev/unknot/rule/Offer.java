package dev.unknot.rule;

import org.jspecify.annotations.Nullable;

/**
 * One way to rewrite a site.
 *
 * @param variant what a recipe calls it
 * @param work what the database would have to do
 * @param record the {@linkplain Pass#fork fork} in which it was built, adopted if it is taken
 */
public record Offer<T>(String variant, Stance stance, T result, Work work, @Nullable Pass record) {}

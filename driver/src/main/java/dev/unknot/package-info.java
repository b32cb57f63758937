/**
 * The ways into Unknot: {@link dev.unknot.UnknotDriver} for a {@code jdbc:unknot:} URL, {@link
 * dev.unknot.PlainUrlDriver} for the database's own URL, and {@link dev.unknot.UnknotDataSource} or
 * {@link dev.unknot.UnknotXADataSource} around a data source.
 */
@NullMarked
package dev.unknot;

import org.jspecify.annotations.NullMarked;

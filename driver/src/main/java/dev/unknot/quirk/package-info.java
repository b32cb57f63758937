/**
 * The faults of databases, one in each file: its shape, the versions that have it, the evidence,
 * and how to avoid it. No rule knows them. The planner calls {@link dev.unknot.quirk.Quirks}, and
 * the writer asks those that depend on how a plan is cut into SELECT blocks.
 *
 * <p>Evidence names a case of {@code database-faults.sql}, on which the database is wrong by
 * itself, or of the {@code cases} folder, on which a rewrite would be.
 */
@NullMarked
package dev.unknot.quirk;

import org.jspecify.annotations.NullMarked;

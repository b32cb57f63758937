/**
 * Pooled connections, and what each database needs to be shared safely. Internal: it may change in
 * any release.
 */
@NullMarked
package dev.unknot.serve.pool;

import org.jspecify.annotations.NullMarked;

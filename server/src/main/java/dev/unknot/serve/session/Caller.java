package dev.unknot.serve.session;

import dev.unknot.serve.config.User;
import dev.unknot.serve.pool.DatabasePool;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What HTTP tells of a request.
 *
 * @param user the one that its Authorization header proves, if it has one
 * @param connected whether the socket that it came on is still open
 */
public record Caller(
    DatabasePool database, @Nullable User user, Receipts receipts, BooleanSupplier connected) {}

package dev.unknot.serve.session;

import dev.unknot.serve.config.User;
import org.jspecify.annotations.Nullable;

/**
 * Whose a connection is.
 *
 * @param user null if the server has no users
 * @param byHttp whether the login came in an HTTP header, which every later request must then
 *     repeat. A login with JDBC's user and password is sent only once
 */
record Owner(@Nullable User user, boolean byHttp) {}

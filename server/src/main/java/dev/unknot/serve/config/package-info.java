/** The server's settings. Internal: it may change in any release. */
@NullMarked
package dev.unknot.serve.config;

import org.jspecify.annotations.NullMarked;

/** Clients' connections, statements and results. Internal: it may change in any release. */
@NullMarked
package dev.unknot.serve.session;

import org.jspecify.annotations.NullMarked;

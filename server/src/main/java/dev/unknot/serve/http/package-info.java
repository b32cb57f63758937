/** Routes, logins, metrics and the status page. Internal: it may change in any release. */
@NullMarked
package dev.unknot.serve.http;

import org.jspecify.annotations.NullMarked;

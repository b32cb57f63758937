/** The demo's queries. Internal: it may change in any release. */
@NullMarked
package dev.unknot.demo;

import org.jspecify.annotations.NullMarked;

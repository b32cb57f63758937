/**
 * What the database says about its tables and functions. Internal: it may change in any release.
 */
@NullMarked
package dev.unknot.catalog;

import org.jspecify.annotations.NullMarked;

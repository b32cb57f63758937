/** MySQL and MariaDB. Internal: it may change in any release. */
@NullMarked
package dev.unknot.dialect.mysql;

import org.jspecify.annotations.NullMarked;

/** A Spring Boot application with JPA and Flyway. None of its code knows of Unknot. */
@NullMarked
package dev.unknot.example;

import org.jspecify.annotations.NullMarked;

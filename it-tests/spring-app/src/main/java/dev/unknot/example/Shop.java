package dev.unknot.example;

import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The application: everything else is in {@code application.properties}. */
@SpringBootApplication
public class Shop {}

package dev.unknot.serve.config;

import java.util.Set;

/** Someone who may log in. */
public record User(String name, PasswordHash password, Set<String> databases, boolean readOnly) {}

package dev.unknot.serve.config;

import java.time.Duration;

/** The {@code limit.*} settings, which docs/server.md describes. Sizes are in bytes. */
public record Limits(
    Duration queryTime,
    Duration poolWait,
    Duration idleHold,
    Duration idleConnection,
    Duration drainTime,
    int frameRows,
    int frameSize,
    int requestSize,
    int spoolSize,
    int statements,
    int connections) {}

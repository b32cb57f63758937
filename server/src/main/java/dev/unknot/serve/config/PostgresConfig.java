package dev.unknot.serve.config;

import java.net.InetAddress;
import java.time.Duration;
import java.util.List;

/**
 * The port for PostgreSQL's protocol, which docs/postgres-protocol.md describes.
 *
 * @param databases all of the config's that are PostgreSQL's
 * @param messageSize in bytes
 */
public record PostgresConfig(
    InetAddress host,
    int port,
    List<DatabaseConfig> databases,
    int connections,
    int messageSize,
    Duration loginTime) {}

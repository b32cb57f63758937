package dev.unknot.plan;

/** The original's {@code ?} at this position, counted from 1. Two are never the same value. */
public record Marker(int index) implements Expr {}

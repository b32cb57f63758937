package dev.unknot.catalog;

import java.util.List;
import java.util.stream.Collectors;

/** A dotted name, outermost qualifier first. */
public record QualifiedName(List<Name> parts) {
  public QualifiedName {
    parts = List.copyOf(parts);
  }

  public Name last() {
    return parts.get(parts.size() - 1);
  }

  /** The name as written, fit to be sent to the database. */
  public String spelling() {
    return parts.stream().map(Name::spelling).collect(Collectors.joining("."));
  }
}

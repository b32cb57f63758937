package dev.unknot.plan.bind;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The CTEs in sight, innermost first. Each makes a new reader of itself on request. */
record CteScope(String key, Supplier<Relation> reader, @Nullable CteScope rest) {
  static final CteScope EMPTY =
      new CteScope(
          "",
          () -> {
            throw new IllegalStateException("no name is empty");
          },
          null);

  CteScope plus(String name, Supplier<Relation> newReader) {
    return new CteScope(name, newReader, this);
  }

  @Nullable Relation read(String name) {
    for (CteScope scope = this; scope != null; scope = scope.rest) {
      if (scope.key.equals(name)) {
        return scope.reader.get();
      }
    }
    return null;
  }
}

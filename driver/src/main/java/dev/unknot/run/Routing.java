package dev.unknot.run;

import dev.unknot.dialect.Engine;
import dev.unknot.ledger.Decline;
import dev.unknot.run.verdict.Arm;
import dev.unknot.run.verdict.Fixed;
import dev.unknot.run.verdict.Judge;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of planning one text. The plans themselves are too large to keep.
 *
 * @param decline why it goes out as written, when it does
 * @param failure what went wrong with it lately, if anything
 * @param rewrites the forms that were asked for; empty if one cannot be sent for this text
 */
record Routing(
    Judge judge,
    Decline decline,
    @Nullable String failure,
    @Nullable Shape shape,
    Map<Arm, Optional<Rewrite>> rewrites) {

  /**
   * The statements that share a verdict have an equal session, fingerprint and guess, and close
   * estimates.
   *
   * @param guess tells the favoured form from others; 0 for the original
   * @param estimate the original's estimated time in nanoseconds
   */
  record Shape(Engine.Session session, long fingerprint, long guess, long estimate, int markers) {}

  static Routing asWritten(Decline decline, @Nullable String failure) {
    return new Routing(Fixed.ORIGINAL, decline, failure, null, Map.of());
  }

  Routing with(Arm arm, @Nullable Rewrite rewrite) {
    Map<Arm, Optional<Rewrite>> more = new HashMap<>(rewrites);
    more.put(arm, Optional.ofNullable(rewrite));
    return new Routing(judge, decline, failure, shape, more);
  }

  /** Whether the text was planned in a session that gives it the same meaning. */
  boolean isFor(Engine.Session session) {
    return shape != null
        && shape.session.scope().equals(session.scope())
        && shape.session.dialect().equals(session.dialect());
  }
}

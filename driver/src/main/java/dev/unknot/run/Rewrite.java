package dev.unknot.run;

import dev.unknot.dialect.Engine;
import dev.unknot.run.describe.Overlay;
import dev.unknot.run.describe.PastedLabels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A text to send in place of another, for as long as the session and the facts are unchanged.
 *
 * @param markers for each marker of {@code sql}, the original's that it stands for, from 1
 * @param redacted the text as operators may see it
 * @param pasted where to get the labels for each execution, if they hold its values
 */
public record Rewrite(
    String sql,
    List<Integer> markers,
    Overlay overlay,
    Engine.Session session,
    Engine.Facts facts,
    List<String> rules,
    String redacted,
    @Nullable PastedLabels pasted) {

  Rewrite with(Overlay labelled) {
    return new Rewrite(sql, markers, labelled, session, facts, rules, redacted, pasted);
  }
}

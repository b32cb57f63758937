package dev.unknot.jdbc.route;

import dev.unknot.dialect.Engine;
import dev.unknot.jdbc.describe.Overlay;
import java.util.List;

/**
 * A text to send in place of another, for as long as the session and the facts are unchanged.
 *
 * @param markers for each marker of {@code sql}, the original's that it stands for, from 1
 * @param originalMarkers how many markers the original has
 * @param redacted the text as operators may see it
 */
public record Rewrite(
    String sql,
    List<Integer> markers,
    int originalMarkers,
    Overlay overlay,
    Engine.Session session,
    Engine.Facts facts,
    List<String> rules,
    String redacted) {}

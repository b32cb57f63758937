package dev.unknot.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A whole statement.
 *
 * @param bodies the CTEs, in an order that is the same in every run
 */
public record Plan(Rel root, Map<Cte, Rel> bodies) {
  /** Maps the root and each CTE that is not recursive; returns this plan if nothing changed. */
  public Plan map(UnaryOperator<Rel> rootMapper, UnaryOperator<Rel> bodyMapper) {
    Map<Cte, Rel> mapped = new LinkedHashMap<>();
    bodies.forEach(
        (cte, body) -> mapped.put(cte, cte.isRecursive() ? body : bodyMapper.apply(body)));
    Rel newRoot = rootMapper.apply(root);
    return newRoot == root && mapped.equals(bodies) ? this : new Plan(newRoot, mapped);
  }

  public Plan map(UnaryOperator<Rel> mapper) {
    return map(mapper, mapper);
  }

  public Plan withCte(Cte cte, Rel body) {
    Map<Cte, Rel> more = new LinkedHashMap<>(bodies);
    more.put(cte, body);
    return new Plan(root, more);
  }

  /** The bodies and the root. */
  public List<Rel> trees() {
    List<Rel> trees = new ArrayList<>(bodies.values());
    trees.add(root);
    return trees;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    bodies.forEach(
        (cte, body) ->
            text.append("With ")
                .append(cte.name())
                .append(":\n")
                .append(body.toString().indent(2)));
    return text.append(root).toString();
  }
}

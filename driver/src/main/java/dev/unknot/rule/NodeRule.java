package dev.unknot.rule;

import dev.unknot.plan.Rel;
import java.util.List;

/** A rule that is shown each node in turn, parents first, and offers what could take its place. */
public abstract non-sealed class NodeRule implements Rule {
  private final String name;
  private final String site;
  private final Stance stance;
  private final Trigger trigger;

  /**
   * A plan that can stand in a node's place. It has at least the {@linkplain Place#needed needed}
   * columns.
   */
  public record Equivalent(String variant, Rel plan) {}

  /** The site is what a recipe calls the places where it applies. */
  protected NodeRule(String name, String site, Stance stance, Trigger trigger) {
    this.name = name;
    this.site = site;
    this.stance = stance;
    this.trigger = trigger;
  }

  /**
   * The equivalents of a node; mostly none.
   *
   * @throws dev.unknot.sql.Declined if the node has the shape but lacks a proof, with the reason
   */
  public abstract List<Equivalent> offer(Rel node, Place place);

  public final String name() {
    return name;
  }

  public final String site() {
    return site;
  }

  public final Stance stance() {
    return stance;
  }

  @Override
  public final List<String> names() {
    return List.of(name);
  }

  @Override
  public final Trigger trigger() {
    return trigger;
  }
}

package dev.unknot.choose;

import java.util.List;
import java.util.function.Supplier;

/**
 * One way to write a statement. It has the original's columns in their order, though not always
 * their labels.
 *
 * @param recipe its name among the statement's forms, such as {@code subquery 2: grouped-join; or
 *     1: union}
 * @param parameters for each marker of {@code sql}, the original's marker that it stands for,
 *     counted from 1; one may occur several times, or not at all
 * @param foretellsTypes whether the database's plan for the original decides the column types
 * @param rules the rules that led here, in order
 * @param cost estimated work, comparable with {@link Outcome#originalCost}
 */
public record Form(
    String recipe,
    String sql,
    List<Integer> parameters,
    boolean foretellsTypes,
    List<String> rules,
    double cost,
    Supplier<String> plan) {
  Form named(String name) {
    return new Form(name, sql, parameters, foretellsTypes, rules, cost, plan);
  }
}

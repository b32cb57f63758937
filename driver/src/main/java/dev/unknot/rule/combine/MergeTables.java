package dev.unknot.rule.combine;

import dev.unknot.catalog.SqlType;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import dev.unknot.rule.AggregateQuery;
import dev.unknot.rule.Pass;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Merges one-row aggregates that are joined in FROM, or are branches of UNION ALL, in place. */
final class MergeTables {
  private MergeTables() {}

  /** Replaces joined one-row tables over the same input with one that has all their columns. */
  static Rel leaves(Rel rel, Pass pass) {
    if (!(rel instanceof Join join) || join.kind() != Join.Kind.INNER) {
      boolean onSpine = rel.inputs().size() == 1 || rel instanceof Join;
      return onSpine && !(rel instanceof Fence)
          ? rel.mapInputs(input -> input == rel.input() ? leaves(input, pass) : input)
          : rel;
    }
    List<Rel> tables = new ArrayList<>();
    List<Expr> conditions = new ArrayList<>();
    flatten(rel, tables, conditions);
    Map<Aggregate, Rel> owners = owners(tables, pass);
    List<Merger.Group> groups = Merger.merge(candidates(tables, owners), pass);
    for (Merger.Group group : groups) {
      List<Item> items = new ArrayList<>();
      for (Aggregate member : group.members()) {
        Rel table = Objects.requireNonNull(owners.get(member));
        items.addAll(Item.zip(table.output(), values(table, group)));
        tables.remove(table);
      }
      tables.add(0, new Fence(new Project(group.plan(), items)));
    }
    return groups.isEmpty()
        ? rel
        : Project.narrowing(Region.build(tables, conditions), rel.output());
  }

  private static void flatten(Rel rel, List<Rel> tables, List<Expr> conditions) {
    if (rel instanceof Join join && join.kind() == Join.Kind.INNER && !join.isDependent()) {
      rel.inputs().forEach(input -> flatten(input, tables, conditions));
      conditions.addAll(rel.expressions());
    } else {
      tables.add(rel);
    }
  }

  /** Replaces neighbouring branches over the same input with the merged row, repeated for each. */
  static Rel branches(Rel rel, Pass pass) {
    if (!(rel instanceof SetOp union) || !union.isUnionAll()) {
      return rel;
    }
    List<Rel> branches = new ArrayList<>(rel.inputs());
    Map<Aggregate, Rel> owners = owners(branches, pass);
    owners.values().removeIf(branch -> !keepsTypes(branch, union, pass.context()));
    Pass trial = pass.fork();
    for (Merger.Group group : Merger.merge(candidates(branches, owners), trial)) {
      List<Rel> members =
          Lists.map(group.members(), member -> Objects.requireNonNull(owners.get(member)));
      // People read the branches in their order.
      int first = Collections.indexOfSubList(branches, members);
      if (first >= 0) {
        branches.set(first, repeated(group, members, pass.context()));
        branches.removeAll(members);
        pass.adopt(trial);
      }
    }
    if (branches.size() == rel.inputs().size()) {
      return rel;
    }
    return branches.size() == 1
        ? new Fence(new Project(branches.get(0), Item.zip(rel.output(), branches.get(0).output())))
        : rel.with(branches, List.of(), rel.defined());
  }

  /** CASE and UNION settle on the same type only where there is little to settle. */
  private static boolean keepsTypes(Rel branch, SetOp union, Context context) {
    return Lists.all(union.output(), column -> column.type().family() != SqlType.Family.UNKNOWN)
        && !context.failures().canFail(branch);
  }

  private static Rel repeated(Merger.Group group, List<Rel> members, Context context) {
    List<Rel> numbers = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      numbers.add(new Project(OneRow.INSTANCE, List.of(context.item("branch", Literal.of(i)))));
    }
    Column branch = context.twin(numbers.get(numbers.size() - 1).output().get(0));
    List<List<Expr>> rows = Lists.map(members, member -> values(member, group));
    List<Item> items = new ArrayList<>();
    for (int column = 0; column < rows.get(0).size(); column++) {
      List<Expr> cases = new ArrayList<>();
      for (int i = 0; i < rows.size(); i++) {
        cases.addAll(i + 1 < rows.size() ? List.of(Exprs.equal(branch, Literal.of(i))) : List.of());
        cases.add(rows.get(i).get(column));
      }
      items.add(context.item(new Call(Op.CASE, cases)));
    }
    return new Project(
        Join.cross(group.plan(), new SetOp(SetOp.UNION_ALL, numbers, List.of(branch))), items);
  }

  private static Map<Aggregate, Rel> owners(List<Rel> tables, Pass pass) {
    Map<Aggregate, Rel> owners = new IdentityHashMap<>();
    for (Rel table : tables) {
      AggregateQuery query = query(table);
      if (query != null
          && query.having().isEmpty()
          && table.free().isEmpty()
          && Candidate.qualifies(query.aggregate(), false, pass)) {
        owners.put(query.aggregate(), table);
      }
    }
    return owners;
  }

  private static List<Candidate> candidates(List<Rel> tables, Map<Aggregate, Rel> owners) {
    List<Candidate> candidates = new ArrayList<>();
    for (Rel table : tables) {
      AggregateQuery query = query(table);
      if (query != null && owners.containsKey(query.aggregate())) {
        candidates.add(new Candidate(query.aggregate(), false));
      }
    }
    return candidates;
  }

  private static @Nullable AggregateQuery query(Rel table) {
    return AggregateQuery.of(table instanceof Fence ? table.input() : table);
  }

  private static List<Expr> values(Rel table, Merger.Group group) {
    return Exprs.substitute(Objects.requireNonNull(query(table)).values(), group.columns());
  }
}

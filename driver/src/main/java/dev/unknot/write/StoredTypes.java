package dev.unknot.write;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Sources;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.plan.Window;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import dev.unknot.write.StoredShapes.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Which values keep their type and their text in a temporary table of MySQL or MariaDB. What is not
 * listed here is taken to change.
 */
final class StoredTypes {
  private static final String FLAG = "tinyint(1)";
  private static final Set<String> PICKING =
      Set.of("COALESCE", "IFNULL", "GREATEST", "LEAST", "NULLIF", "IF");

  private final Rel root;
  private final Types types;
  private final StoredShapes shapes;
  private final boolean retypesIntegers;
  private final Sources sources;
  private final Set<Expr> united = new HashSet<>();
  private final Set<Expr> overNoRows = new HashSet<>();
  private final List<Expr> rolledUp = new ArrayList<>();

  StoredTypes(Plan plan, Context context) {
    this.root = plan.root();
    this.sources = context.sources(plan);
    this.types = context.types();
    this.shapes = new StoredShapes(sources::behind, context);
    this.retypesIntegers = context.has(Meaning.RETYPES_STORED_INTEGERS);
    plan.trees().forEach(tree -> Rels.forEach(tree, this::note));
  }

  private void note(Rel rel) {
    if (rel instanceof SetOp) {
      united.addAll(rel.defined());
    } else if (rel instanceof Aggregate groups && groups.hasGroupingSets()) {
      rolledUp.addAll(Item.values(groups.keys()));
    }
    if (rel instanceof Aggregate groups
        && !groups.isUngrouped()
        && Lists.any(Region.of(rel.input()).conjuncts(), Exprs::mayBeKnownFalse)) {
      overNoRows.addAll(rel.expressions());
    }
  }

  /** The expression behind a column, or the column of a table or a set operation. */
  Expr source(Expr value) {
    return sources.behind(value);
  }

  /** Whether the value is the same, stored or not. */
  boolean isStable(Expr listed) {
    Expr value = source(listed);
    if (value instanceof Column || isConstant(value)) {
      return true;
    } else if (isExtreme(value)
        && (shapes.shape(value) == Shape.SHORT_BIGINT
            || (value.operands().get(0) instanceof Column column
                && source(column) == column
                && (column.origin() == null || !column.origin().computed())))) {
      return true;
    }
    Shape shape = shapes.shape(value);
    return !types.isPaddedWhenStored(value)
        && !(shape == Shape.FLOAT && isExtreme(value))
        && shapes.isStable(shape);
  }

  /**
   * Whether no plan is known to change its type, be it one that stores it twice or as a constant.
   */
  boolean isCertain(Column listed) {
    Expr value = source(listed);
    return (value instanceof Column column
            && column.origin() != null
            && !column.origin().computed()
            // A table that removes duplicates may hold it as an integer.
            && !column.type().name().startsWith("bit"))
        || (!isExtreme(value) && shapes.isStable(shapes.shape(value)));
  }

  private static boolean isConstant(Expr value) {
    return value.free().isEmpty() && !Exprs.contains(value, StoredTypes::readsRows);
  }

  /** Whether it is a constant once the derived tables below it are merged. */
  private boolean mayBeFolded(Expr listed) {
    Expr value = source(listed);
    if (overNoRows.contains(value)) {
      return true;
    } else if (Exprs.is(value, Op.Kind.IS_NULL) || Exprs.is(value, Op.Kind.IS_NOT_NULL)) {
      // The database may know that a computed value is never NULL.
      return !(source(value.operands().get(0)) instanceof Column);
    }
    return !(value instanceof Column)
        && !readsRows(value)
        && Lists.all(
            value instanceof Subquery ? List.<Expr>copyOf(value.free()) : value.operands(),
            this::mayBeFolded);
  }

  /** Whether a value is stored with the type that a function of another plan's value is. */
  boolean isStoredLike(Column value, StoredTypes other, Column counterpart) {
    Shape shape = shapes.shape(value);
    // A computed BINARY is stored as a VARBINARY only if a merged table hands it on.
    if (shape == Shape.FLOAT
        || (shape == Shape.CHAR
            && source(value) instanceof Call call
            && types.of(call).family() == Family.BINARY)
        || other.mayBeFolded(counterpart)
        || (shape == Shape.UNKNOWN
            && value.type().name().isEmpty()
            && source(value).hasSubquery())) {
      return false;
    } else if (!retypesIntegers
        || !(shape.isInteger() || value.type().family() == Family.INTEGER)) {
      return true;
    }
    // MIN and MAX get ten digits whatever their operand, but not once a subquery has returned them.
    boolean returned =
        shape == Shape.SHORT_BIGINT
            && Lists.any(
                Exprs.subqueries(List.of(source(value))),
                nested -> isExtreme(source(nested.plan().output().get(0))));
    return shape.isInteger()
        && !returned
        && (shape.isLong() || isExtreme(source(value))) == other.shapes.shape(counterpart).isLong();
  }

  /**
   * Whether it is the MIN or MAX of a group of the outermost block, and of a type that could be
   * widened.
   */
  boolean isNarrowExtreme(Column value) {
    Shape shape = shapes.shape(value);
    boolean narrow =
        value.type().family() == Family.INTEGER
            && shape != Shape.LONG_BIGINT
            && shape != Shape.SHORT_BIGINT;
    return ((retypesIntegers && narrow) || shape == Shape.FLOAT || shape == Shape.CHAR)
        && isExtreme(source(value))
        && outermostGroups(root).contains(source(value));
  }

  /**
   * A group's MIN or MAX of a TINYINT(1) is read as a truth value or a number, as the plan has it.
   */
  boolean isExtremeOfFlag(Column value) {
    return isExtreme(source(value))
        && outermostGroups(root).contains(source(value))
        && Lists.any(
            source(value).operands(), operand -> types.of(source(operand)).name().startsWith(FLAG));
  }

  /**
   * The MIN or MAX of a TEXT, a BLOB or a long VARCHAR gets the next larger type through a derived
   * table; on MySQL, only that of a group.
   */
  boolean isExtremeOfLargeObject(Expr listed) {
    Expr value = source(listed);
    if (value instanceof Subquery subquery && subquery.kind() == SubqueryKind.SCALAR) {
      return isExtremeOfLargeObject(subquery.plan().output().get(0));
    }
    return isExtreme(value)
        && (!retypesIntegers || outermostGroups(root).contains(value))
        && isLarge(types.of(source(value.operands().get(0))));
  }

  /**
   * On MySQL, a subquery's MIN or MAX of a YEAR() or a computed FLOAT has a type that none can
   * store.
   */
  boolean isRetypedExtreme(Column listed) {
    if (!retypesIntegers || !(source(listed) instanceof Subquery subquery)) {
      return false;
    }
    Expr value = source(subquery.plan().output().get(0));
    return subquery.kind() == SubqueryKind.SCALAR
        && isExtreme(value)
        && source(value.operands().get(0)) instanceof Call operand
        && (operand.op().name().equals("YEAR")
            || operand.op().castTarget().equals("FLOAT")
            || isPickedFloat(operand));
  }

  private boolean isPickedFloat(Expr value) {
    return Lists.any(
        sources.reach(value, picking -> Exprs.picked(picking, PICKING)),
        arm -> !arm.equals(value) && shapes.shape(arm) == Shape.FLOAT);
  }

  /** Whether the test holds for the value, or for one that it is computed from. */
  boolean anyPart(Expr listed, Predicate<Expr> test) {
    return Lists.any(sources.reach(listed, Expr::free), test);
  }

  /** A window stores the operand as an INT, which shows unless a merged table lies between. */
  boolean isExtremeOfDerivedInteger(Column listed) {
    Expr value = source(listed);
    return retypesIntegers
        && isExtreme(value)
        && value.operands().get(0) instanceof Column operand
        && shapes.shape(operand) == Shape.SHORT_BIGINT
        && Rels.contains(root, Window.class::isInstance);
  }

  private static boolean isLarge(SqlType type) {
    return type.name().matches("(tiny|medium)?(text|blob)")
        || (type.name().matches("var(char|binary)")
            && type.precision() > StoredShapes.LONGEST_VARCHAR);
  }

  /** MySQL stores a key of ROLLUP as it does a computed value, if the plan sorts a join. */
  boolean isUnstableKeyOfRollup(Column value) {
    return retypesIntegers
        && source(value) instanceof Column
        && !shapes.isStable(shapes.shape(value))
        && Lists.any(rolledUp, key -> source(key).equals(source(value)));
  }

  /** Whether it is a table's TINYINT(1), which a set operation would turn into a number. */
  boolean isFlag(Column value) {
    return source(value) instanceof Column column
        && column.type().name().startsWith(FLAG)
        && !isUnited(column);
  }

  boolean isUnited(Column value) {
    return united.contains(source(value));
  }

  private static List<Expr> outermostGroups(Rel rel) {
    if (rel instanceof Aggregate aggregate && !aggregate.calls().isEmpty()) {
      return aggregate.isUngrouped() ? List.of() : aggregate.expressions();
    }
    return rel.inputs().size() == 1 && !(rel instanceof Fence)
        ? outermostGroups(rel.input())
        : List.of();
  }

  private static boolean isExtreme(Expr value) {
    return value instanceof Call call && call.op().isExtreme();
  }

  private static boolean readsRows(Expr value) {
    return value instanceof Call call
        && (call.op().hasRole(Builtin.Role.AGGREGATE) || call.kind() == Op.Kind.OVER);
  }
}

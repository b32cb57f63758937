package dev.unknot.sql;

import dev.unknot.dialect.Builtin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is applied to the operands of an expression, and how that is spelled.
 *
 * @param name an operator's symbol, a function's name in upper case, or the type of a cast
 * @param pieces the text before, between and after the operands; empty where the kind decides it
 * @param builtin what is known of a function, once it is bound
 * @param clauses those of an aggregate or a window
 */
public record Op(
    Kind kind, String name, List<String> pieces, @Nullable Builtin builtin, Clauses clauses) {

  /**
   * What an aggregate or a window says beside its arguments. Its operands end with the partition
   * keys and then the sort keys.
   *
   * @param directions for each sort key, the words after it
   */
  public record Clauses(boolean distinct, int partitions, List<String> directions, Frame frame) {
    static final Clauses NONE = new Clauses(false, 0, List.of(), Frame.DEFAULT);
  }

  public Op(Kind kind, String name, List<String> pieces, @Nullable Builtin builtin) {
    this(kind, name, pieces, builtin, Clauses.NONE);
  }

  public static final String COLLATED = "collated comparison";

  /** The name of a condition in a dialect's own words, which never fails. */
  public static final String TEST = "test";

  /** The name of a record made of the columns of a table, which is written as a subquery. */
  public static final String WHOLE_ROW = "whole row";

  private static final Pattern CAST_TARGET = Pattern.compile("(?: AS|,) (\\w+)");

  public static final Op AND = of(Kind.AND, "AND");
  public static final Op OR = of(Kind.OR, "OR");
  public static final Op NOT = of(Kind.NOT, "NOT");

  /** The negation of a list as NOT IN spells it, which needs {@code <>} and not {@code =}. */
  public static final Op NOT_IN = of(Kind.NOT, "NOT IN");

  public static final Op EQUALS = of(Kind.COMPARE, "=");
  public static final Op SAME = of(Kind.SAME, "");

  /** Null-safe equality that a rule adds to join on, which should be written so that it hashes. */
  public static final Op SAME_KEY = of(Kind.SAME, "SAME");

  public static final Op IS_NULL = spelled(Kind.IS_NULL, "", "", " IS NULL");
  public static final Op IS_NOT_NULL = spelled(Kind.IS_NOT_NULL, "", "", " IS NOT NULL");
  public static final Op BETWEEN = spelled(Kind.BETWEEN, "", "", " BETWEEN ", " AND ", "");
  public static final Op IN_LIST = of(Kind.IN_LIST, "");
  public static final Op CASE = of(Kind.CASE, "");

  /** A CASE whose first condition keeps the rest from failing. */
  public static final Op GUARDED_CASE = of(Kind.CASE, "GUARDED");

  /** A CASE whose one condition is true, or raises the error that its operand stands for. */
  public static final Op RAISING_CASE = of(Kind.CASE, "RAISING");

  /** A CASE whose first result is there only to fail. */
  public static final Op CHECKED_CASE = of(Kind.CASE, "CHECKED");

  public static final Op ROW = of(Kind.ROW, "");
  public static final Op FILTER = spelled(Kind.FILTER, "", "", " FILTER (WHERE ", ")");

  /** The classes of operation that rules tell apart. */
  public enum Kind {
    AND,
    OR,
    NOT,
    /** One of {@code = <> < <= > >=}. */
    COMPARE,
    /** Equality that takes two NULLs as equal. */
    SAME,
    IS_NULL,
    IS_NOT_NULL,
    /** IS TRUE, IS NOT FALSE and their like. */
    IS_TRUTH,
    BETWEEN,
    IN_LIST,
    LIKE,
    /** One of {@code + - * / %}. */
    ARITHMETIC,
    NEGATE,
    /** Any other prefix, infix or postfix operator. */
    OPERATOR,
    COLLATE,
    /** Pairs of condition and result, and perhaps a last result. */
    CASE,
    /** A value, pairs of candidate and result, and perhaps a last result. */
    SIMPLE_CASE,
    CAST,
    ROW,
    /** An interval or array constructor, which must not be put in parentheses. */
    CONSTRUCTOR,
    FUNCTION,
    /** A function with keywords between its operands. */
    KEYWORD_FUNCTION,
    /** An aggregate and its condition. */
    FILTER,
    /** A function, its partition keys and its sort keys. */
    OVER
  }

  public static Op of(Kind kind, String name) {
    return new Op(kind, name, List.of(), null);
  }

  public static Op spelled(Kind kind, String name, String... pieces) {
    return new Op(kind, name, List.of(pieces), null);
  }

  /** A comparison that no rule takes apart, since its left operand decides the collation. */
  public static Op collated(String symbol) {
    return spelled(Kind.OPERATOR, COLLATED, "", " " + symbol + " ", "");
  }

  public static Op cast(String type) {
    return spelled(Kind.CAST, type, "CAST(", " AS " + type + ")");
  }

  /** The first word of a cast's type, in upper case; empty if this is no cast. */
  public String castTarget() {
    Matcher target = CAST_TARGET.matcher(kind == Kind.CAST ? pieces.get(pieces.size() - 1) : "");
    return target.lookingAt() ? target.group(1).toUpperCase(Locale.ROOT) : "";
  }

  /**
   * The same for a cast, and the name of anything else: DATE(x) and a cast to DATE do one thing.
   */
  public String nameOrTarget() {
    return kind == Kind.CAST ? castTarget() : name;
  }

  /** A plain call; without operands, {@code COUNT} is {@code COUNT(*)}. */
  public static Op function(String name, int operands, @Nullable Builtin builtin) {
    List<String> pieces = new ArrayList<>(Collections.nCopies(operands + 1, ", "));
    pieces.set(operands, ")");
    pieces.set(0, name + (operands > 0 ? "(" : name.equals("COUNT") ? "(*)" : "()"));
    return new Op(Kind.FUNCTION, name, List.copyOf(pieces), builtin);
  }

  /**
   * A window with the default frame.
   *
   * @param directions for each sort key, the words after it
   */
  public static Op over(int partitions, List<String> directions) {
    return over(partitions, directions, Frame.DEFAULT);
  }

  public static Op over(int partitions, List<String> directions, Frame frame) {
    Spelling spelling = new Spelling().operand().text(" OVER (");
    for (int i = 0; i < partitions; i++) {
      spelling.text(i == 0 ? "PARTITION BY " : ", ").operand();
    }
    for (int i = 0; i < directions.size(); i++) {
      spelling.text(i > 0 ? ", " : partitions > 0 ? " ORDER BY " : "ORDER BY ");
      spelling.operand().text(directions.get(i));
    }
    spelling.text(frame.spelling() + ")");
    return new Op(
        Kind.OVER,
        "",
        spelling.pieces(),
        null,
        new Clauses(false, partitions, List.copyOf(directions), frame));
  }

  /** This window, with more partition keys before its own. */
  public Op partitionedAlsoBy(int keys) {
    return over(partitions() + keys, directions(), frame());
  }

  /** This aggregate over all values, and not only the distinct ones. */
  public Op withoutDistinct() {
    List<String> plain = new ArrayList<>(pieces);
    plain.set(0, pieces.get(0).replace("(DISTINCT ", "("));
    return new Op(
        kind,
        name,
        List.copyOf(plain),
        builtin,
        new Clauses(false, 0, directions(), Frame.DEFAULT));
  }

  /** This aggregate with an ORDER BY, whose keys follow its arguments as operands. */
  public Op orderedBy(List<String> directions) {
    Spelling spelling = new Spelling();
    pieces.subList(0, pieces.size() - 1).forEach(piece -> spelling.text(piece).operand());
    for (int i = 0; i < directions.size(); i++) {
      spelling.text(i == 0 ? " ORDER BY " : ", ").operand().text(directions.get(i));
    }
    return new Op(
        kind,
        name,
        spelling.text(pieces.get(pieces.size() - 1)).pieces(),
        builtin,
        new Clauses(isDistinct(), 0, directions, Frame.DEFAULT));
  }

  /** How many operands of OVER, after the first, are its PARTITION BY. */
  public int partitions() {
    return clauses.partitions;
  }

  /** The words after each sort key of an aggregate or a window, which are its last operands. */
  public List<String> directions() {
    return clauses.directions;
  }

  public Frame frame() {
    return clauses.frame;
  }

  public Op bound(Builtin function) {
    return new Op(kind, name, pieces, function, clauses);
  }

  public boolean promises(Builtin.Promise promise) {
    return builtin != null && builtin.promises(promise);
  }

  public boolean hasRole(Builtin.Role role) {
    return builtin != null && builtin.role() == role;
  }

  /** Whether it is the aggregate MIN or MAX. SQLite has plain functions of these names too. */
  public boolean isExtreme() {
    return hasRole(Builtin.Role.AGGREGATE) && (name.equals("MIN") || name.equals("MAX"));
  }

  public boolean isDistinct() {
    return clauses.distinct;
  }

  /** Whether an aggregate has an ORDER BY of its own. */
  public boolean isOrdered() {
    return !directions().isEmpty();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Op op
        && kind == op.kind
        && name.equals(op.name)
        && pieces.equals(op.pieces);
  }

  /** The same in every run, unlike that of an enum, so that plans are too. */
  @Override
  public int hashCode() {
    return name.hashCode() * 31 + kind.name().hashCode();
  }

  /** Collects the pieces of an operation from left to right. */
  static final class Spelling {
    private final List<String> pieces = new ArrayList<>();
    private final StringBuilder current = new StringBuilder();

    Spelling text(String text) {
      current.append(text);
      return this;
    }

    Spelling operand() {
      pieces.add(current.toString());
      current.setLength(0);
      return this;
    }

    List<String> pieces() {
      return List.copyOf(operand().pieces);
    }
  }
}

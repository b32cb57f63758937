package dev.unknot.dialect;

import java.util.Set;

/**
 * How a database reads a text.
 *
 * @param longestName the length after which a name is cut
 */
public record Grammar(
    Set<Lexing> lexing, Set<Syntax> syntax, Set<Scoping> scoping, Using using, int longestName) {
  /** For a database that cuts no name. */
  public static final int ANY_LENGTH = Integer.MAX_VALUE;

  /** What makes a comment, a text, a name or an operator. */
  public enum Lexing implements Trait {
    /** {@code #} starts a comment, and {@code --} does so only before a blank. */
    HASH_COMMENTS,
    SLASH_COMMENTS,
    NESTED_COMMENTS,
    /** What follows an exclamation mark in a comment is run. */
    EXECUTABLE_COMMENTS,
    /** A carriage return alone ends a comment, for the database and its driver alike. */
    RETURN_ENDS_COMMENTS,
    UNICODE_BLANKS,
    BACKSLASH_ESCAPES,
    DOUBLE_QUOTED_STRINGS,
    BACKTICK_NAMES,
    BRACKET_NAMES,
    /** A name may start with a dollar sign. */
    DOLLAR_NAMES,
    HASH_NAMES,
    DOLLAR_QUOTES,
    /** A name may stand between the dollar signs of a quote. */
    TAGGED_QUOTES,
    /** In {@code R'...'}, nothing escapes. */
    RAW_STRINGS,
    /** {@code $name(...)} is one variable, quotes and all. */
    TCL_VARIABLES,
    /** Any run of operator characters is one operator. */
    FREE_OPERATORS,
    /** In {@code E'...'}, a backslash escapes. */
    ESCAPE_STRINGS,
    /**
     * A dollar sign and a brace start a variable anywhere, a backslash continues a comment or
     * escapes in a name, and a hint is read as SQL.
     */
    PREPROCESSES;

    @Override
    public boolean holdsFor(Dialect dialect) {
      return dialect.grammar().lexing().contains(this);
    }
  }

  /** What parses otherwise than in standard SQL. */
  public enum Syntax implements Trait {
    /** {@code &&} means AND, and {@code !} means NOT. */
    SYMBOLIC_LOGIC,
    /** ORDER BY or LIMIT after parentheses applies to the rows that a limit within them leaves. */
    NESTED_LIMITS,
    /** In {@code t FULL JOIN u}, FULL is the alias of {@code t}. */
    FULL_IS_A_NAME,
    /** A reserved word may name a column after a dot, but is no alias. */
    KEYWORDS_AFTER_DOTS,
    /** {@code CONVERT(value, type)} is a cast. */
    CONVERT_CASTS,
    /** DATEADD, DATEDIFF and DATE_TRUNC start with a bare unit of time. */
    BARE_TIME_UNITS,
    /** JOIN is accepted without a condition. */
    OPTIONAL_ON,
    PIPES_MEAN_OR,
    /** Commas bind like JOIN. */
    COMMAS_ARE_JOINS,
    /**
     * INTERSECT binds like UNION, ON sees later tables, and parentheses make no list a subquery.
     */
    FLAT_PRECEDENCE,
    /** INTERVAL takes any expression, and then a unit. */
    INTERVAL_EXPRESSIONS,
    /** {@code a IS b} compares any two values. */
    IS_COMPARES;

    @Override
    public boolean holdsFor(Dialect dialect) {
      return dialect.grammar().syntax().contains(this);
    }
  }

  /** What a name refers to. */
  public enum Scoping implements Trait {
    /** Select-list aliases are visible in expressions of other clauses. */
    ALIASES_IN_EXPRESSIONS,
    /** In GROUP BY, an alias wins over a column that is not in the select list. */
    GROUPS_BY_ALIAS,
    /** Within the expressions of GROUP BY and ORDER BY, a column wins over an alias. */
    KEYS_PREFER_COLUMNS,
    /** HAVING without aggregates filters single rows. */
    HAVING_FILTERS_ROWS,
    /** Every CTE of a WITH clause sees all of them, without RECURSIVE. */
    IMPLICIT_RECURSION,
    /** A table wins over a CTE of the same name. */
    TABLES_HIDE_CTES,
    /**
     * An entry without an alias is named after a cast column, a function or a subquery's column.
     */
    DERIVES_NAMES;

    @Override
    public boolean holdsFor(Dialect dialect) {
      return dialect.grammar().scoping().contains(this);
    }
  }

  /**
   * What becomes of the columns that USING and NATURAL merge.
   *
   * @param keepsQualified whether they stay under {@code t.*}
   * @param converts whether each has the type that both sides are converted to
   */
  public record Using(Place place, boolean keepsQualified, boolean converts) {}

  /** Where merged columns stand under {@code *}. */
  public enum Place {
    /**
     * Where they are in the left table; not known for a join in parentheses after another table.
     */
    KEPT,
    /** First, in the order of the USING list. */
    FIRST,
    /** First, if a single join that is no right join merges a single column; else not known. */
    FIRST_IF_SINGLE,
    /** The same, and not known either after any other join. */
    FIRST_IF_ONLY_JOIN
  }
}

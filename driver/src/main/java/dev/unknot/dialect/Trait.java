package dev.unknot.dialect;

/** A way in which databases differ. The planner asks for these, never for a product's name. */
public enum Trait {
  // Lexing.
  /** {@code #} starts a comment, and {@code --} does so only before a blank. */
  HASH_COMMENTS,
  SLASH_COMMENTS,
  NESTED_COMMENTS,
  BACKSLASH_ESCAPES,
  DOUBLE_QUOTED_STRINGS,
  BACKTICK_NAMES,
  BRACKET_NAMES,
  DOLLAR_QUOTES,
  /** Any run of operator characters is one operator. */
  FREE_OPERATORS,
  /** In {@code E'...'}, a backslash escapes. */
  ESCAPE_STRINGS,
  /** A dollar sign and a brace start a variable anywhere, and a backslash continues a comment. */
  PREPROCESSES,
  /** Names are cut after 63 bytes. */
  SHORT_NAMES,

  // Parsing.
  /** {@code &&} means AND, and {@code !} means NOT. */
  SYMBOLIC_LOGIC,
  /** {@code CONVERT(value, type)} is a cast. */
  CONVERT_CASTS,
  /** DATEADD, DATEDIFF and DATE_TRUNC start with a bare unit of time. */
  BARE_TIME_UNITS,
  /** JOIN is accepted without a condition. */
  OPTIONAL_ON,
  PIPES_MEAN_OR,
  /** Commas bind like JOIN. */
  COMMAS_ARE_JOINS,
  /** INTERSECT binds like UNION, ON sees later tables, and parentheses make no list a subquery. */
  FLAT_PRECEDENCE,
  /** INTERVAL takes any expression, and then a unit. */
  INTERVAL_EXPRESSIONS,
  /** {@code a IS b} compares any two values. */
  IS_COMPARES,

  // Names.
  /** Select-list aliases are visible in expressions of other clauses. */
  ALIASES_IN_EXPRESSIONS,
  /** In GROUP BY, an alias wins over a column that is not in the select list. */
  GROUPS_BY_ALIAS,
  /** HAVING without aggregates filters single rows. */
  HAVING_FILTERS_ROWS,
  /** Every CTE of a WITH clause sees all of them, without RECURSIVE. */
  IMPLICIT_RECURSION,
  /** A table wins over a CTE of the same name. */
  TABLES_HIDE_CTES,
  /** An entry without an alias is named after a cast column, a function or a subquery's column. */
  DERIVES_NAMES,
  /** Under {@code *}, USING columns stay in their place in the left table. */
  USING_KEEPS_POSITION,
  /** Under {@code *}, USING columns come first, in the order of the USING list. */
  USING_IN_LIST_ORDER,
  /** Under {@code t.*}, the columns of USING stay. */
  USING_KEEPS_QUALIFIED,
  /** A column of USING has the type that both sides are converted to. */
  USING_CONVERTS,
  /** Under {@code *}, the place of USING columns after another join is not known. */
  USING_REORDERS_JOINS,

  // What can be written.
  FILTER_CLAUSE,
  LATERAL,
  /** A derived table within a subquery may refer to the enclosing query. */
  CORRELATED_DERIVED_TABLES,
  MATERIALIZED_KEYWORD,
  /**
   * Under IN, ANY and ALL, a limit or a window must stand in a derived table. Some rows are refused
   * left of IN.
   */
  PLAIN_QUANTIFIED_SUBQUERIES,
  /** A block WITH ROLLUP can have neither ORDER BY nor windows. */
  ROLLUP_ENDS_BLOCK,
  /** Null-safe equality cannot be hashed, but equality of arrays can. */
  HASHES_ARRAYS,
  /** Rows are limited by OFFSET and FETCH, as LIMIT may be switched off. */
  FETCH_CLAUSE,
  /** OFFSET is accepted without LIMIT. */
  BARE_OFFSET,
  /** A WHERE clause needs a FROM clause, for which there is DUAL. */
  DUAL,
  /** A full join needs an equality, unless a filter turns it into another join. */
  FULL_JOINS_NEED_KEYS,
  /** Above HAVING or a window, ORDER BY cannot compute an aggregate of its own. */
  SORTS_BY_LISTED_AGGREGATES,

  // Values and errors.
  /**
   * A quotient has more digits than its type, and loses them when stored in a derived table. There,
   * too, ranks are unsigned and literals take a collation.
   */
  HIDDEN_DIGITS,
  /** A quotient may be rounded at once, while AVG keeps its hidden digits. */
  ROUNDS_QUOTIENTS,
  /** A computed integer or CHAR changes its type when the plan stores it in a temporary table. */
  RETYPES_STORED_INTEGERS,
  /** CASE gives a number in the scale of its branch, unless a temporary table pads it. */
  UNPADDED_BRANCHES,
  /**
   * Instants are compared in local time, where an hour occurs twice each year, but not grouped so.
   */
  COMPARES_LOCAL_TIMES,
  /** Types belong to values; a column has an affinity, which an expression loses. */
  AFFINITY,
  /** A scalar subquery with several rows gives the first, and no error. */
  FIRST_ROW_SCALARS,
  /** Bad casts and division by zero give a value or NULL, and integers are computed in 64 bits. */
  LENIENT,
  /** Operands of unlike types are converted row by row, which can fail. */
  FAILING_CONVERSIONS,
  /** In WHERE, and only there, IS NULL is true of a zero date in a NOT NULL column. */
  ZERO_DATES,
  /** A marker takes its type from its place, and a value of another type is an error. */
  TYPED_MARKERS,
  /** An operator evaluates all of its operands, even after one that is NULL. */
  EAGER_OPERANDS,
  /** IN, ANY and ALL convert unlike types in another way than a comparison does. */
  SETS_CONVERT_OTHERWISE,
  /** A text function or MIN of a varchar gives a text, which is another type. */
  TEXT_IS_NOT_VARCHAR,
  /** CASE turns DECIMAL into NUMERIC, which is another JDBC type. */
  CASE_RETYPES_DECIMALS,
  /** AVG of an integer is an exact number. */
  EXACT_AVERAGES,
  /** EXTRACT gives a decimal. */
  DECIMAL_EXTRACT,
  /** Floats overflow to infinity without an error. */
  INFINITE_FLOATS,
  /** No value makes an operator on JSON or arrays fail. */
  SAFE_DOCUMENT_OPERATORS,
  /** The first step of a recursive CTE fixes its types. */
  ANCHORED_RECURSIVE_TYPES,
  /** COLLATE changes the type of a value, and so holds wherever that goes. */
  COLLATE_IS_A_TYPE,
  /** The quotient of two integers is a float. */
  FLOAT_QUOTIENTS,
  /** Ranks and row numbers have 32 bits. */
  NARROW_RANKS,
  /** The sum of 64-bit integers has 64 bits too. */
  NARROW_SUMS,
  /** Integers wrap around, and no arithmetic or cast fails. */
  WRAPS,
  /** A CHAR loses its trailing blanks in CASE, COALESCE, MIN, MAX and set operations. */
  TRIMS_COMPUTED_CHARS,
  /** A CHAR is padded in a comparison only while it is a column. */
  PADS_ONLY_COLUMNS,

  // Faults that a rewrite must avoid, or keep.
  /** A grouped join in a derived table can lose rows when it is computed for each outer row. */
  MISSPLITS_JOINS,
  /** An index that one reader of a CTE has made is taken by another for an order of its rows. */
  MISSORTS_SHARED_CTES,
  /** In a derived table, an aggregate of an aggregate of a CTE is refused. */
  MISPLACES_NESTED_AGGREGATES,
  /**
   * A CHAR column that equals a literal may not be IN a list of them, and OR becomes such a list.
   */
  MISREADS_CHAR_LISTS,
  /** EXCEPT and INTERSECT misread a NULL where their own column is NOT NULL. */
  MISREADS_NULLS_IN_SETS,
  /** An indexed column that is to equal ALL of no rows is looked up as if under IN. */
  MISREADS_EQUALS_ALL,
  /**
   * DISTINCT, NULLIF and the left side of IN can read an aggregate of their own block before it has
   * been computed.
   */
  MISREADS_FRESH_AGGREGATES,
  /** A window over a merged table loses rows if a subquery filters by the column that it reads. */
  MISFILTERS_WINDOWS,
  /** A join's index finds 2 for 1.5, and goes by its own collation where a binary one applies. */
  INEXACT_LOOKUPS,
  /** Grouping sets are taken to be sorted by a key, if they are by one that equalled it. */
  MISSORTS_GROUPING_SETS,
  /** A CTE with INTERSECT or EXCEPT can fail when it has a second reader. */
  FRAGILE_SHARED_SETS,
  /** A subquery in ON can lose rows, unless the outer join's table is a derived one. */
  FRAGILE_SUBQUERIES_IN_ON,
  /** HAVING or a window can fail over groups whose aggregates have a FILTER. */
  FRAGILE_FILTERED_GROUPS,
  /** IN, ANY and ALL in HAVING can lose rows, or crash the server. */
  FRAGILE_SETS_IN_HAVING,
  /** A constant in a derived table that is merged can be misread by an outer join. */
  FRAGILE_CONSTANT_COLUMNS,
  /** A table that only a subquery within a derived table names is read outside the snapshot. */
  PARTIAL_SNAPSHOTS,
  /** IN and NOT IN with a subquery give FALSE where they should give UNKNOWN. */
  TWO_VALUED_IN,
  /** A correlated subquery in a select list can make a derived table lose the sort of its LIMIT. */
  LOSES_SORT_BELOW_LIMIT,
  /** The label of an unaliased set operation in a subquery changes once that has run. */
  RELABELS_SET_OPERATIONS,

  // Execution.
  /** Every correlated subquery becomes a join, though siblings do not share it. */
  DECORRELATES,
  /** Aggregates with the same filters share one pass, and each is computed whether read or not. */
  MERGES_ALIKE_SUBQUERIES,
  /** A filter on one column crosses an equality. */
  INFERS_SIMPLE_FILTERS,
  /** Stopping a statement takes a second or more, so only a form that is sure to win is tried. */
  COSTLY_TRIALS,
  /** No derived table is merged into its reader, so its conditions guard those of the reader. */
  KEEPS_DERIVED_TABLES,
  /** A CTE that is read twice is computed once. */
  SHARES_CTES,
  /** Two tables are joined on equality in linear time, without an index. */
  HASH_JOINS,
  /** A derived table is computed once and indexed for a join on equality. */
  INDEXES_DERIVED_TABLES,
  /** EXISTS and IN as conjuncts of WHERE become joins. */
  SEMI_JOINS,
  /** So does NOT EXISTS. */
  ANTI_JOINS,
  /** EXISTS correlated only by equality is hashed wherever it stands. */
  HASHES_EXISTS,
  /** NOT IN reads its subquery again for each row once that outgrows working memory. */
  RESCANS_NOT_IN,
  /** A correlated subquery is run once for each distinct binding. */
  CACHES_SUBQUERIES,
  /** A filter on a derived table is moved into it, below its groups and windows. */
  PUSHES_FILTERS,
  /** A joined derived table can be computed for each row of the other side, by its index. */
  SPLITS_DERIVED_TABLES,
  /** An IN subquery over a key is not hashed, but looked up for each row. */
  PREFERS_LOOKUPS,
  /** A plan with a high estimate is compiled, which can take longer than running it. */
  COMPILES_COSTLY_PLANS,
  /**
   * Each level of derived tables multiplies the time that preparing takes, as it is printed and
   * parsed again. That also loses the parentheses around EXISTS.
   */
  REPLANS_DERIVED_TABLES,
  /** The select list is computed for rows that a sort and a limit then drop. */
  PROJECTS_BEFORE_SORTING,
  /** A table without an index gets one for a join, and is then read last. */
  AUTOMATIC_INDEXES,
  /** Rows are stored in the order of the primary key. */
  CLUSTERED_TABLES,
  /** Functions share a pass over their window only if it has a name. */
  SEPARATE_WINDOWS,
  /** The rows of a table are counted without a scan. */
  KNOWS_ROW_COUNTS,
  /** CROSS JOIN is an optimizer hint. */
  CROSS_JOIN_PINS_ORDER,
  /** Without ORDER BY, groups come in the order of their keys, and people rely on it. */
  SORTS_GROUPS
}

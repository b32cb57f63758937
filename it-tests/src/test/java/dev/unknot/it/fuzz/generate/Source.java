package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.fuzz.generate.Scope.Column;
import java.util.ArrayList;
import java.util.List;

/**
 * FROM and WHERE. There is always an INT column in its scope.
 *
 * @param uniqueKey columns that together tell its rows apart; empty if there are none
 */
record Source(Sql from, List<Sql> conjuncts, Scope scope, List<Column> uniqueKey) {
  Source and(List<Sql> more) {
    List<Sql> all = new ArrayList<>(conjuncts);
    all.addAll(more);
    return new Source(from, all, scope, uniqueKey);
  }

  Source shuffled(Dice dice) {
    return new Source(from, dice.shuffled(conjuncts), scope, uniqueKey);
  }

  Sql clauses() {
    Sql where =
        conjuncts.isEmpty()
            ? Sql.EMPTY
            : sql(" WHERE {}", Sql.anyOf(" AND ", conjuncts)).optional();
    return sql(" FROM {}{}", from, where);
  }
}

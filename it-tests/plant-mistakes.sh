#!/usr/bin/env bash
# Shows that the quick fuzz run has teeth: plants each of five classic mistakes in a copy of one
# source file, and expects the run to fail.
set -euo pipefail
cd "$(dirname "$0")/.."

it-tests/run.sh fuzz.Fuzz --help >/dev/null
classpath=it-tests/target/test-classes:$(<it-tests/target/classpath.txt)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
missed=0

# plant NAME FILE OLD NEW
plant() {
  local source=driver/src/main/java/dev/unknot/$2 text
  text=$(<"$source")
  [[ $text == *"$3"* ]] || { echo "$2 no longer holds: $3" >&2; exit 2; }
  rm -rf "${work:?}"/*
  printf '%s\n' "${text/"$3"/"$4"}" >"$work/${2##*/}"
  javac -proc:none -d "$work/classes" -cp "$classpath:$(find ~/.m2 -name 'jspecify-*.jar' -print -quit)" "$work"/*.java
  # The seed and the count are those of QuickFuzzTest.
  java -cp "$work/classes:$classpath" dev.unknot.it.fuzz.Fuzz -d sqlite -s 1 -n 1000 --examples 0 >"$work/report" || true
  if grep -qE '^== sqlite.* [1-9][0-9]* failures' "$work/report"; then
    echo "caught: $1 ($(grep -oE '[0-9]+ failures' "$work/report"))"
  else
    echo "MISSED: $1"
    missed=1
  fi
}

plant "the count of an empty group is NULL" rule/unnest/DomainPush.java \
  'if (function.promises(Promise.ZERO_ON_EMPTY)) {' \
  'if (function.promises(Promise.ZERO_ON_EMPTY)) { if (true) return call.column();'
plant "NULL keys do not join back" rule/unnest/DomainPush.java \
  'plain ? Op.EQUALS : Op.SAME_KEY' 'Op.EQUALS'
plant "the domain has duplicates" rule/unnest/Domain.java \
  'context.keys().isUnique(values, values.columns())' 'true'
plant "IN has only two truth values" rule/unnest/Probes.java \
  'List.of(Exprs.isNull(test))' 'List.of(Literal.FALSE)'
plant "a filter passes a LIMIT" rule/filter/InferFilters.java \
  'rel instanceof Order order && !order.dropsRows()' 'rel instanceof Order'
exit "$missed"

#!/usr/bin/env bash
# Runs a main class of it-tests, after compiling if a source has changed. JAVA_OPTS goes to java,
# and TEST_JARS comes first on the class path.
set -euo pipefail

if (($# == 0)); then
  echo "usage: run.sh CLASS [ARGUMENT]...    (CLASS is below dev.unknot.it, as in fuzz.Fuzz)" >&2
  exit 2
fi

root=$(cd "$(dirname "$0")/.." && pwd)
classpath=$root/it-tests/target/classpath.txt

# Calcite is fetched and compiled only for a benchmark that times it.
profile=
if [[ $1 == *Benchmark && $* == *calcite* ]]; then
  profile=-Pcalcite
  grep -qs calcite-core "$classpath" || rm -f "$classpath"
fi

if [[ ! -f $classpath || -n $(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src -newer "$classpath" -print -quit) ]]; then
  mvn -q -B ${profile:+"$profile"} -f "$root/pom.xml" -pl it-tests -am test-compile dependency:build-classpath \
    -Dmdep.outputFile=target/classpath.txt -Dmdep.regenerateFile=true >&2
fi

# shellcheck disable=SC2086 # JAVA_OPTS holds several options.
exec java ${JAVA_OPTS:-} -cp "${TEST_JARS:+$TEST_JARS:}$root/it-tests/target/test-classes:$(<"$classpath")" \
  "dev.unknot.it.${1#dev.unknot.it.}" "${@:2}"

#!/usr/bin/env bash
# Runs the cases and the fuzzer on the oldest and the newest supported version of each database.
set -euo pipefail

# The first of each database is the oldest that dialect/Product.java supports, which a test holds.
# "h2" and "sqlite" are the versions of pom.xml, and "mariadb" is the one that is installed.
versions=(
  h2-2.1.210 h2-2.2.224 h2-2.3.232 h2
  sqlite-3.39.2.0 sqlite
  postgres-12.2 postgres-18
  mysql-8.0.31 mysql-8.4 mysql-9.6
  mariadb
)

usage() {
  cat >&2 <<USAGE
usage: versions.sh [-n QUERIES] [-s SEED] [DATABASE[-VERSION]]...

  -n  generated queries for each version (default 1000)
  -s  the fuzzer's seed (default 1)

By default: ${versions[*]}
Spark runs only if it is named, as in spark-4.1.2.
Servers come from conda-forge, through micromamba, and embedded databases through Maven.

  TEST_VERSIONS_DIR    where they are installed
  TEST_DATABASES_PORT  the first of five free ports (default 25532)
USAGE
  exit 2
}

count=1000
seed=1
while getopts n:s: option; do
  case $option in
    n) count=$OPTARG ;;
    s) seed=$OPTARG ;;
    *) usage ;;
  esac
done
shift $((OPTIND - 1))
if (($# == 0)); then set -- "${versions[@]}"; fi
for name in "$@"; do
  [[ $name =~ ^((h2|sqlite)(-[0-9.]+)?|(postgres|mysql|spark)-[0-9.]+|mariadb)$ ]] || usage
done

here=$(cd "$(dirname "$0")" && pwd)
# Not under the home folder, since PostgreSQL runs as nobody when root starts it.
store=${TEST_VERSIONS_DIR:-${TMPDIR:-/tmp}/unknot-test-versions-$(id -un)}
mkdir -p "$store"
if [[ ! -O $store || -L $store ]]; then
  echo "versions.sh: $store belongs to someone else; set TEST_VERSIONS_DIR" >&2
  exit 1
fi

# Servers of its own, because some versions crash.
export TEST_DATABASES_DIR=$store/state TEST_DATABASES_PORT=${TEST_DATABASES_PORT:-25532}
trap '"$here/databases.sh" stop >/dev/null' EXIT

fetch_jar() {
  export TEST_JARS=$store/$2-$3.jar
  [[ -f $TEST_JARS ]] ||
    mvn -q -B -N -f "$here/../pom.xml" dependency:copy -Dartifact="$1:$2:$3" -DoutputDirectory="$store"
}

fetch_server() {
  [[ -d $store/$1-$2 ]] || micromamba create -q -y -p "$store/$1-$2" -c conda-forge "$1=$2" "${@:3}"
}

provide() {
  case $1-$2 in
    h2- | sqlite-) return ;;
    h2-*) fetch_jar com.h2database h2 "$2"; return ;;
    sqlite-*) fetch_jar org.xerial sqlite-jdbc "$2"; return ;;
    postgres-*) fetch_server postgresql "$2" tzdata && PATH=$store/postgresql-$2/bin:$PATH || return ;;
    mysql-*) fetch_server mysql-server "$2" && export TEST_MYSQL_HOME=$store/mysql-server-$2 || return ;;
    spark-*) fetch_server pyspark "$2" --no-deps && export TEST_SPARK_HOME=$store/pyspark-$2/pyspark || return ;;
  esac
  "$here/databases.sh" start "$1" >/dev/null
}

# In a subshell, so that each version has an environment of its own.
check() (
  database=${1%%-*}
  version=${1#"$database"}
  provide "$database" "${version#-}" || exit
  status=0
  "$here/run.sh" cases.Cases --database "$database" --any-version || status=1
  "$here/run.sh" fuzz.Fuzz --database "$database" --count "$count" --seed "$seed" || status=1
  exit $status
)

failed=()
for name in "$@"; do
  echo "=== $name"
  check "$name" || failed+=("$name")
  "$here/databases.sh" stop >/dev/null
done
if ((${#failed[@]})); then
  echo "Failed: ${failed[*]}"
  exit 1
fi
echo "No difference on: $*"

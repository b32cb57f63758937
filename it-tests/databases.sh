#!/usr/bin/env bash
# Throwaway PostgreSQL, MariaDB, MySQL and Spark servers for the tests. See docs/testing.md.
set -euo pipefail

usage() {
  cat >&2 <<'USAGE'
usage: databases.sh start|stop|status [postgres|mariadb|mysql|spark]...
       databases.sh client postgres|mariadb|mysql [CLIENT ARGUMENTS]
       databases.sh install-mysql|install-spark

Spark starts only if it is named.

  TEST_DATABASES_DIR   where the data and urls.properties are kept
  TEST_DATABASES_PORT  the first of five ports (default 25432)
  TEST_DATABASES_LOG   1 to log every statement, and to keep statistics of them
  TEST_DATABASES_CONNECTIONS  PostgreSQL's max_connections (default 200)
  TEST_MYSQL_HOME      the folder that holds bin/mysqld (default ~/.cache/unknot/mysql)
  TEST_SPARK_HOME      the folder that holds Spark's jars/ (default ~/.cache/unknot/spark/pyspark)
  TEST_SPARK_STOCK     1 for Spark's own settings, as in benchmarks, not those for tiny queries
  TEST_SPARK_CLUSTER   1 for a standalone master with two worker processes
USAGE
  exit 2
}

state=${TEST_DATABASES_DIR:-${TMPDIR:-/tmp}/unknot-test-databases-$(id -un)}
first_port=${TEST_DATABASES_PORT:-25432}
mysql_home=${TEST_MYSQL_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/unknot/mysql}
urls=$state/urls.properties
spark_home=${TEST_SPARK_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/unknot/spark/pyspark}
usual=(postgres mariadb mysql)
all=("${usual[@]}" spark)
PATH=$PATH:/usr/sbin:/sbin

# shellcheck source=it-tests/spark.sh
source "$(dirname "$0")/spark.sh"

fail() {
  echo "databases.sh: $*" >&2
  exit 1
}

port_of() {
  case $1 in
    postgres) echo "$first_port" ;;
    mariadb) echo $((first_port + 1)) ;;
    mysql) echo $((first_port + 2)) ;;
    spark) echo $((first_port + 3)) ;;
  esac
}

pid_file() {
  if [[ $1 == postgres ]]; then echo "$state/$1/data/postmaster.pid"; else echo "$state/$1/pid"; fi
}

# Prints the server's process id. A pid file can outlive its process, so the command line is checked.
pid_of() {
  local pid
  pid=$(head -n 1 "$(pid_file "$1")" 2>/dev/null) || return 1
  [[ $(ps -ww -o args= -p "$pid" 2>/dev/null) == *"$state/$1/data"* ]] && echo "$pid"
}

postgres_bin() {
  local initdb
  initdb=$(command -v initdb || printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)
  [[ -x $initdb ]] && dirname "$(readlink -f "$initdb")"
}

installed() {
  case $1 in
    postgres) postgres_bin >/dev/null ;;
    mariadb) command -v mariadbd >/dev/null ;;
    mysql) [[ -x $mysql_home/bin/mysqld ]] ;;
    spark) [[ -d $spark_home/jars ]] ;;
  esac
}

install_hint() {
  case $1 in
    postgres) echo "apt-get install postgresql" ;;
    mariadb) echo "apt-get install mariadb-server" ;;
    mysql | spark) echo "$0 install-$1" ;;
  esac
}

# PostgreSQL refuses to run as root.
unprivileged() {
  if ((EUID == 0)); then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

start_postgres() {
  local home=$1 bin
  bin=$(postgres_bin)
  echo "$password" >"$home/password"
  if ((EUID == 0)); then chown -R nobody "$home"; fi
  unprivileged "$bin/initdb" -D "$home/data" -U postgres --pwfile="$home/password" -A md5 \
    -E UTF8 --locale=C --no-sync
  cat >>"$home/data/postgresql.conf" <<CONF
listen_addresses = '127.0.0.1'
port = $(port_of postgres)
unix_socket_directories = ''
max_connections = ${TEST_DATABASES_CONNECTIONS:-200}
shared_buffers = 256MB
fsync = off
synchronous_commit = off
full_page_writes = off
log_min_messages = fatal
CONF
  if (($(<"$home/data/PG_VERSION") >= 14)); then
    echo "client_connection_check_interval = 2s" >>"$home/data/postgresql.conf"
  fi
  [[ -z ${TEST_DATABASES_LOG:-} ]] || cat >>"$home/data/postgresql.conf" <<CONF
logging_collector = on
log_destination = 'stderr,csvlog,jsonlog'
log_filename = 'all.log'
log_min_messages = warning
log_min_duration_statement = 0
shared_preload_libraries = 'pg_stat_statements'
CONF
  unprivileged "$bin/pg_ctl" -D "$home/data" -l "$home/server.log" -w -t 120 start
}

# Some queries crash MariaDB or MySQL. PostgreSQL comes back by itself; this brings them back.
supervise() {
  local flag=$1
  shift
  trap '' HUP
  until "$@"; do
    [[ -f $flag ]] || return 1
    sleep 1
    [[ -f $flag ]] || return 1
  done
}

# Starts MariaDB or MySQL, and waits until it listens.
serve() {
  local name=$1 home=$state/$1 program=$2 pid
  shift 2
  [[ -z ${TEST_DATABASES_LOG:-} ]] ||
    set -- "$@" --slow-query-log --slow-query-log-file=slow.log --long-query-time=0 --performance-schema=ON
  set -m # Its own process group, so that it outlives an interrupted shell.
  supervise "$home/ready" "$program" --no-defaults --user="$(id -un)" \
    --datadir="$home/data" --tmpdir="$home" \
    --socket="$home/socket" --pid-file="$home/pid" --init-file="$home/init.sql" \
    --bind-address=127.0.0.1 --port="$(port_of "$name")" --skip-name-resolve --skip-log-bin \
    --character-set-server=utf8mb4 --max-connections=200 --max-allowed-packet=64M \
    --innodb-buffer-pool-size=256M --innodb-flush-log-at-trx-commit=0 --innodb-doublewrite=0 \
    --innodb-flush-method=nosync --innodb-file-per-table=0 \
    "$@" </dev/null >"$home/server.log" 2>&1 &
  pid=$!
  set +m
  for _ in {1..600}; do
    if grep -q 'ready for connections' "$home/server.log"; then
      touch "$home/ready"
      return
    fi
    kill -0 "$pid" || return 1
    sleep 0.2
  done
  return 1
}

write_accounts() {
  cat >"$1/init.sql" <<SQL
CREATE USER IF NOT EXISTS 'root'@'127.0.0.1' IDENTIFIED BY '$password';
GRANT ALL ON *.* TO 'root'@'127.0.0.1' WITH GRANT OPTION;
SQL
}

start_mariadb() {
  mariadb-install-db --no-defaults --user="$(id -un)" --datadir="$1/data" --skip-test-db \
    --skip-name-resolve --auth-root-authentication-method=socket
  write_accounts "$1"
  serve mariadb mariadbd --skip-sync-frm
}

start_mysql() {
  "$mysql_home/bin/mysqld" --no-defaults --user="$(id -un)" --datadir="$1/data" \
    --innodb-flush-method=nosync --initialize-insecure
  write_accounts "$1"
  serve mysql "$mysql_home/bin/mysqld" --loose-mysqlx=OFF
}

url_of() {
  local address=127.0.0.1:$(port_of "$1")
  case $1 in
    postgres) echo "jdbc:postgresql://$address/postgres?user=postgres&password=$password" ;;
    mariadb) echo "jdbc:mariadb://$address/mysql?user=root&password=$password&sslMode=disable" ;;
    mysql) echo "jdbc:mysql://$address/mysql?user=root&password=$password&sslMode=DISABLED&allowPublicKeyRetrieval=true" ;;
    spark) echo "jdbc:hive2://$address/default;user=spark" ;;
  esac
}

list_urls() {
  local name
  for name in "${all[@]}"; do
    if pid_of "$name" >/dev/null; then cat "$state/$name/url"; fi
  done >"$urls.new"
  mv "$urls.new" "$urls"
}

start() {
  local name password failed=0
  local -A starting=()
  umask 077
  [[ -d $state ]] || mkdir -p "$state"
  [[ -O $state && ! -L $state ]] || fail "$state belongs to someone else; set TEST_DATABASES_DIR"
  chmod 711 "$state"
  for name in "$@"; do
    if pid_of "$name" >/dev/null; then continue; fi
    if ! installed "$name"; then
      echo "$name is not installed; to install it: $(install_hint "$name")" >&2
      failed=1
      continue
    fi
    if [[ $name == spark ]]; then stop_spark_cluster "$state/$name"; fi
    rm -rf "${state:?}/$name"
    mkdir "$state/$name"
    password=$(od -An -N12 -tx1 /dev/urandom | tr -d ' \n')
    echo "$name=$(url_of "$name")" >"$state/$name/url"
    "start_$name" "$state/$name" >"$state/$name/start.log" 2>&1 &
    starting[$name]=$!
  done
  for name in "${!starting[@]}"; do
    if ! wait "${starting[$name]}"; then
      echo "$name did not start:" >&2
      tail -n 15 "$state/$name"/*.log >&2
      failed=1
    fi
  done
  list_urls
  status "$@" && ((!failed))
}

stop() {
  local name pid
  [[ -d $state ]] || return 0
  umask 077
  for name in "$@"; do
    rm -f "$state/$name/ready"
    if pid=$(pid_of "$name"); then
      # The data is thrown away, so there is no need for a clean shutdown.
      if [[ $name == postgres ]]; then kill -QUIT "$pid"; else kill -KILL "$pid"; fi
      for _ in {1..150}; do
        pid_of "$name" >/dev/null || break
        sleep 0.2
      done
      echo "$name stopped"
    fi
    if [[ $name == spark ]]; then stop_spark_cluster "$state/$name"; fi
    rm -rf "${state:?}/$name"
  done
  list_urls
  if [[ ! -s $urls ]]; then
    rm "$urls"
    rmdir "$state" 2>/dev/null || true
  fi
}

# Prints the port (1) or the password (3) in a running server's URL.
url_part() {
  sed -E 's|.*:([0-9]+)/(.*password=([0-9a-f]+))?.*|\'"$2"'|' "$state/$1/url"
}

status() {
  local name down=0
  for name in "$@"; do
    if pid_of "$name" >/dev/null; then
      echo "$name is running on 127.0.0.1:$(url_part "$name" 1)"
    else
      echo "$name is not running"
      down=1
    fi
  done
  if [[ -s $urls ]]; then echo "URLs: $urls"; fi
  return $down
}

client() {
  local name=$1 port password user=root
  shift
  pid_of "$name" >/dev/null || fail "$name is not running"
  port=$(url_part "$name" 1)
  password=$(url_part "$name" 3)
  if [[ $name == postgres ]]; then
    PGPASSWORD=$password exec "$(postgres_bin)/psql" -h 127.0.0.1 -p "$port" -U postgres "$@"
  fi
  # MariaDB knows the owner of the socket by name; MySQL lets root in.
  if [[ $name == mariadb ]]; then user=$(id -un); fi
  exec mariadb --no-defaults --socket="$state/$name/socket" -u "$user" "$@"
}

check_names() {
  local name
  for name in "$@"; do [[ " ${all[*]} " == *" $name "* ]] || usage; done
}

command=${1:-}
shift || usage
case $command in
  start | stop | status)
    check_names "$@"
    if (($# == 0)); then
      set -- "${usual[@]}"
      if [[ $command != start && -d $state/spark ]]; then set -- "$@" spark; fi
    fi
    "$command" "$@"
    ;;
  client)
    [[ " ${usual[*]} " == *" ${1:-none} "* ]] || usage
    client "$@"
    ;;
  install-mysql)
    installed mysql || micromamba create -q -y -p "$mysql_home" -c conda-forge mysql-server
    ;;
  install-spark)
    # Only the jars are used, so Python is left out.
    installed spark ||
      micromamba create -q -y -p "$(dirname "$spark_home")" -c conda-forge --no-deps pyspark=4.1.2
    ;;
  *) usage ;;
esac

#!/usr/bin/env bash
# Installs the clients that the port for PostgreSQL's protocol is tested with, unless they are there.
# Needs micromamba and npm. psql and pgbench come with PostgreSQL.
set -euo pipefail

home=${TEST_PG_CLIENTS:-${XDG_CACHE_HOME:-$HOME/.cache}/unknot/pg-clients}

from_conda() {
  local name=$1
  shift
  [[ -x $home/$name/bin/python ]] || micromamba create -y -q -p "$home/$name" -c conda-forge python=3.11 "$@"
}

case ${1:-} in
  '')
    from_conda psycopg psycopg=3.3
    [[ -d $home/node/node_modules/pg-cursor ]] ||
      npm install --silent --no-audit --no-fund --prefix "$home/node" pg@8.23.1 pg-cursor@2.22.1
    ;;
  # Superset's package allows releases of these three that it cannot start with.
  superset) from_conda superset superset=4.1.2 psycopg2 'flask-limiter<3.13' 'marshmallow<4' 'setuptools<81' ;;
  *)
    echo "usage: pg-clients.sh [superset]    (TEST_PG_CLIENTS is where they go)" >&2
    exit 2
    ;;
esac

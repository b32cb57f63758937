#!/usr/bin/env bash
# Builds the driver's release twice, in other folders and time zones. The jars must be the same.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

build() {
  mkdir "$work/$1"
  tar -C "$root" --exclude=target --exclude=.git -c . | tar -C "$work/$1" -x --touch
  (cd "$work/$1" && TZ=$2 mvn -q -B -Prelease -pl driver -am -Dmaven.test.skip=true package "${@:3}")
}

# The jar of this suffix holds that file, and both builds gave the same bytes.
check() {
  local jar=driver/target/unknot-driver$1.jar
  if [[ -z $(jar tf "$work/first/$jar" "$2") ]]; then
    echo "$jar lacks $2" >&2
    exit 1
  fi
  cmp "$work/first/$jar" "$work/second/$jar"
}

build first UTC "$@"
build second Asia/Tokyo "$@"
check '' dev/unknot/UnknotDriver.class
check -sources dev/unknot/UnknotDriver.java
check -javadoc dev.unknot/dev/unknot/UnknotDriver.html
echo "The driver's three jars are reproducible."

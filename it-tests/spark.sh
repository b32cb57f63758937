# shellcheck shell=bash disable=SC2154
# The part of databases.sh that runs Spark's Thrift server, on loopback and without a web UI.

# Starts a Spark class in the background. Its command line names the data folder, as pid_of expects.
spark_process() {
  local home=$1 name=$2
  shift 2
  set -m # Its own process group, so that it outlives an interrupted shell.
  (
    trap '' HUP
    cd "$home"
    export SPARK_HOME=$spark_home SPARK_CONF_DIR=$home SPARK_SCALA_VERSION=2.13 \
      SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1 SPARK_LOCAL_DIRS=$home/tmp
    opens=()
    for package in java.lang java.lang.invoke java.lang.reflect java.io java.net java.nio java.util \
      java.util.concurrent java.util.concurrent.atomic jdk.internal.ref sun.nio.ch sun.nio.cs \
      sun.security.action sun.util.calendar; do
      opens+=("--add-opens=java.base/$package=ALL-UNNAMED")
    done
    exec java "${opens[@]}" -Dunknot.data="$home/data" -Djava.io.tmpdir="$home/tmp" \
      -Djava.net.preferIPv4Stack=true -cp "$home:$spark_home/jars/*" "$@"
  ) </dev/null >"$home/$name.log" 2>&1 &
  echo $! >"$home/$name"
  set +m
}

# Waits until a process of spark_process has logged a text.
spark_await() {
  for _ in {1..900}; do
    if grep -qs "$3" "$1/$2.log"; then return; fi
    kill -0 "$(<"$1/$2")" || return 1
    sleep 0.2
  done
  return 1
}

spark_settings() {
  cat <<CONF
spark.ui.enabled false
spark.ui.showConsoleProgress false
spark.driver.host 127.0.0.1
spark.driver.bindAddress 127.0.0.1
spark.sql.catalogImplementation in-memory
spark.sql.warehouse.dir $1/data
spark.hadoop.hive.exec.scratchdir $1/tmp/hive
spark.hadoop.hive.server2.logging.operation.enabled false
spark.hadoop.hive.server2.enable.doAs false
CONF
  if [[ ${TEST_SPARK_STOCK:-} == 1 ]]; then return; fi
  # On a few rows, generating code and scheduling tasks are all the work there is.
  cat <<CONF
spark.sql.shuffle.partitions 1
spark.default.parallelism 1
spark.sql.adaptive.enabled false
spark.sql.codegen.wholeStage false
spark.sql.codegen.factoryMode NO_CODEGEN
spark.sql.artifact.isolation.enabled false
spark.shuffle.compress false
spark.broadcast.compress false
spark.buffer.pageSize 256k
spark.locality.wait 0
spark.sql.ui.explainMode simple
spark.sql.ui.retainedExecutions 10
spark.ui.retainedJobs 10
spark.ui.retainedStages 10
spark.sql.thriftserver.ui.retainedStatements 10
CONF
}

start_spark_cluster() {
  local home=$1 port=$2 worker
  local small=(-Xmx256m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dspark.master.rest.enabled=false)
  # A master and a worker cannot do without a status page. Each takes a free port on loopback.
  spark_process "$home" master.pid "${small[@]}" org.apache.spark.deploy.master.Master \
    --host 127.0.0.1 --port "$port" --webui-port 0
  spark_await "$home" master.pid 'elected leader' || return 1
  for worker in worker1 worker2; do
    spark_process "$home" $worker.pid "${small[@]}" org.apache.spark.deploy.worker.Worker \
      --host 127.0.0.1 --webui-port 0 --cores 1 --memory 3g --work-dir "$home/$worker" \
      "spark://127.0.0.1:$port"
  done
  spark_await "$home" worker1.pid 'Successfully registered' &&
    spark_await "$home" worker2.pid 'Successfully registered'
}

stop_spark_cluster() {
  local file pid
  for file in "$1"/*.pid; do
    pid=$(cat "$file" 2>/dev/null) || continue
    # The whole group, since a worker's executors are its children.
    if [[ $(ps -ww -o args= -p "$pid") == *"$1/data"* ]]; then kill -KILL -- "-$pid"; fi
  done
}

start_spark() {
  local home=$1 master='local[2]' port java_options=(-Xmx4g)
  port=$(port_of spark)
  mkdir "$home/data" "$home/tmp"
  spark_settings "$home" >"$home/spark-defaults.conf"
  cat >"$home/log4j2.properties" <<CONF
rootLogger.level = fatal
rootLogger.appenderRef.out.ref = out
appender.out.type = Console
appender.out.name = out
logger.deploy.name = org.apache.spark.deploy
logger.deploy.level = info
logger.thrift.name = org.apache.hive.service.cli.thrift.ThriftCLIService
logger.thrift.level = info
CONF
  if [[ ${TEST_SPARK_STOCK:-} != 1 ]]; then java_options+=(-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC -Xms1g); fi
  if [[ ${TEST_SPARK_CLUSTER:-} == 1 ]]; then
    start_spark_cluster "$home" $((port + 1)) || return 1
    master=spark://127.0.0.1:$((port + 1))
    printf '%s\n' 'spark.executor.memory 2g' 'spark.scheduler.minRegisteredResourcesRatio 1' \
      'spark.cores.max 2' >>"$home/spark-defaults.conf"
  fi
  spark_process "$home" pid "${java_options[@]}" -Xss8m org.apache.spark.deploy.SparkSubmit \
    --master "$master" --class org.apache.spark.sql.hive.thriftserver.HiveThriftServer2 \
    spark-internal --hiveconf hive.server2.thrift.bind.host=127.0.0.1 \
    --hiveconf hive.server2.thrift.port="$port"
  spark_await "$home" pid 'Starting ThriftBinaryCLIService'
}

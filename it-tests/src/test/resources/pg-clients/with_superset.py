"""Has Apache Superset connect, list the shop's tables and draw a chart, directly and through Unknot.

usage: with_superset.py HOME DIRECT_PORT SCREENSHOT. libpq's variables lead to Unknot.
"""

import base64
import json
import os
import secrets
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import requests

HOME, DIRECT_PORT, SCREENSHOT = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]).resolve()
BIN = Path(sys.executable).parent
VIEW = "order_overview"
METRIC = {"expressionType": "SQL", "sqlExpression": "SUM(total)", "label": "Takings"}
DATASET = f"""SELECT o.created_at, o.total FROM {VIEW} o WHERE o.status = 'disputed'
    OR EXISTS (SELECT 1 FROM order_items i WHERE i.order_id = o.id AND i.product_id = 2500)"""
MONTH = {"columnType": "BASE_AXIS", "expressionType": "SQL", "sqlExpression": "created_at", "label": "created_at",
       "timeGrain": "P1M"}
ROUNDS = 7

# It listens on loopback for this run alone, and a browser that only takes a screenshot cannot log in.
CONFIG = f"""
from flask import g
from flask_login import login_user

SECRET_KEY = "{secrets.token_hex(32)}"
AUTH_ROLE_PUBLIC = "Admin"
WTF_CSRF_ENABLED = TALISMAN_ENABLED = RATELIMIT_ENABLED = False

def FLASK_APP_MUTATOR(app):
    @app.before_request
    def sign_in():
        users = app.appbuilder.sm
        g.user = users.find_user("admin") or users.add_user(
            "admin", "Test", "Run", "admin@localhost", users.find_role("Admin"), SECRET_KEY)
        login_user(g.user)
"""


def install() -> dict[str, str]:
    """Superset's own tables take minutes to make, so they are kept."""
    HOME.mkdir(parents=True, exist_ok=True)
    config = HOME / "config.py"
    environment = {**os.environ, "FLASK_APP": "superset", "SUPERSET_HOME": str(HOME), "SUPERSET_CONFIG_PATH": str(config)}
    config.write_text(CONFIG)
    if not (HOME / "installed").exists():
        for command in (["db", "upgrade"], ["init"]):
            subprocess.run([BIN / "superset", *command], env=environment, check=True, capture_output=True)
        (HOME / "installed").touch()
    return environment


class Superset:
    def __init__(self, url: str) -> None:
        self.url = url

    def call(self, path: str, body: Any = None) -> Any:
        reply = requests.request("GET" if body is None else "POST", f"{self.url}/api/v1/{path}", json=body, timeout=120)
        if not reply.ok:
            sys.exit(f"{path}: {reply.status_code} {reply.text}")
        return reply.json()

    def connect(self, name: str, port: str) -> int:
        login = f"{os.environ['PGUSER']}:{os.environ['PGPASSWORD']}"
        uri = f"postgresql://{login}@127.0.0.1:{port}/{os.environ['PGDATABASE']}"
        database = self.call("database/", {"database_name": name, "sqlalchemy_uri": uri})["id"]
        tables = [table["value"] for table in self.call(f"database/{database}/tables/?q=(schema_name:public)")["result"]]
        assert VIEW in tables, tables
        print(f"{name}: {len(tables)} tables and views")
        return database

    def rows(self, dataset: int) -> list[Any]:
        query = {"columns": [MONTH], "metrics": [METRIC], "row_limit": 10000}
        data = self.call("chart/data", {"datasource": {"id": dataset, "type": "table"}, "force": True, "queries": [query]})
        return sorted(data["result"][0]["data"], key=lambda row: row["created_at"])

    def draw(self, dataset: int) -> None:
        form = {"viz_type": "echarts_timeseries_bar", "datasource": f"{dataset}__table", "x_axis": "created_at",
                "time_grain_sqla": "P1M", "metrics": [METRIC], "row_limit": 10000}
        chart = self.call("chart/", {"slice_name": "Disputed or recalled orders, through Unknot", "viz_type": form["viz_type"],
                                     "datasource_id": dataset, "datasource_type": "table", "params": json.dumps(form)})
        photograph(f"{self.url}/explore/?slice_id={chart['id']}")


def photograph(url: str) -> None:
    """Chromium's own --screenshot cannot wait for a chart, so it is told what to do through a pipe."""
    browser = subprocess.Popen(
        ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", "chromium", "--headless", "--no-sandbox", "--disable-gpu",
         "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", f"--user-data-dir={HOME / 'browser'}",
         "--window-size=1400,900", "about:blank"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    commands, replies = browser.stdin, browser.stdout
    assert commands and replies

    def ask(method: str, session: dict[str, str], **parameters: Any) -> Any:
        commands.write(json.dumps({"id": 1, "method": method, "params": parameters, **session}).encode() + b"\0")
        commands.flush()
        while "id" not in (reply := json.loads(b"".join(iter(lambda: replies.read(1) or b"\0", b"\0")))):
            pass
        return reply.get("result", {})

    try:
        tab = ask("Target.attachToTarget", {}, flatten=True, **ask("Target.createTarget", {}, url=url))
        deadline = time.monotonic() + 120
        drawn = "document.querySelector('.chart-container canvas') !== null"
        while not ask("Runtime.evaluate", tab, expression=drawn).get("result", {}).get("value") and time.monotonic() < deadline:
            time.sleep(1)
        time.sleep(4)
        SCREENSHOT.write_bytes(base64.b64decode(ask("Page.captureScreenshot", tab)["data"]))
        assert time.monotonic() < deadline, "The chart was not drawn."
    finally:
        browser.terminate()
        browser.wait()


def compare(superset: Superset) -> None:
    datasets = {}
    for way, port in (("directly", DIRECT_PORT), ("through Unknot", os.environ["PGPORT"])):
        dataset = {"database": superset.connect(f"Shop, {way}", port), "schema": "public", "sql": DATASET}
        datasets[way] = superset.call("dataset/", {"table_name": f"Disputed or recalled, {way}", **dataset})["id"]
    expected = superset.rows(datasets["directly"])
    assert len(expected) > 12, expected
    times: dict[str, list[float]] = {way: [] for way in datasets}
    for _ in range(ROUNDS):
        for way, dataset in datasets.items():
            start = time.monotonic()
            assert superset.rows(dataset) == expected
            times[way].append(time.monotonic() - start)
    for way, seconds in times.items():
        print(f"The chart's data {way}: {1000 * statistics.median(seconds):.0f} ms, median of {ROUNDS}")
    superset.draw(datasets["through Unknot"])


def main() -> None:
    environment = install()
    with tempfile.TemporaryDirectory() as home, socket.create_server(("127.0.0.1", 0)) as listener:
        shutil.copy(HOME / "superset.db", home)
        server = subprocess.Popen(
            [BIN / "gunicorn", "--bind", f"fd://{listener.fileno()}", "--threads=4", "--graceful-timeout=1",
             "--timeout=180", "superset.app:create_app()"],
            env={**environment, "SUPERSET_HOME": home}, pass_fds=[listener.fileno()],
            stdout=subprocess.DEVNULL, stderr=(HOME / "server.log").open("w"))
        try:
            compare(Superset(f"http://127.0.0.1:{listener.getsockname()[1]}"))
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()

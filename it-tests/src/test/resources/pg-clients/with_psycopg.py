"""Prints what psycopg sees, which must be the same with and without Unknot."""

import datetime
import decimal
import threading
import uuid

import psycopg

TOTALS = """
    SELECT c.id, c.name, c.since, (SELECT sum(o.total) FROM orders o WHERE o.customer = c.id) AS spent
    FROM customers c WHERE c.id > %(least)s AND c.since >= %(since)s AND c.id <> %(least)s ORDER BY c.id"""
SINCE = datetime.date(2024, 1, 3)
VALUES = [True, 2**40, 1.5, decimal.Decimal("1.10"), "Zoë", b"\x00\xff", SINCE, uuid.UUID(int=7), [1, None],
          datetime.datetime(2024, 1, 2, 3, 4, 5, 678901, datetime.timezone.utc), datetime.timedelta(hours=1)]


def show(cursor: psycopg.Cursor) -> None:
    result = cursor.pgresult
    assert result is not None
    print([(result.fname(i), result.ftable(i), result.ftablecol(i), result.ftype(i), result.fmod(i),
            result.fformat(i)) for i in range(result.nfields)])
    print(cursor.fetchall(), cursor.statusmessage, cursor.connection.info.transaction_status.name)


with psycopg.connect(autocommit=True, client_encoding="utf8") as db:
    db.add_notice_handler(lambda notice: print(notice.severity, notice.message_primary))
    db.add_notify_handler(lambda notify: print(notify.channel, notify.payload))
    for binary in (False, True):
        for prepare in (False, True, True):
            show(db.execute(TOTALS, {"least": 4, "since": SINCE}, binary=binary, prepare=prepare))
        show(db.execute("SELECT " + ", ".join(["%b" if binary else "%t"] * len(VALUES)), VALUES, binary=binary))
    with db.transaction(force_rollback=True):
        db.execute("UPDATE orders SET total = 1")
        show(db.execute(TOTALS, {"least": 0, "since": SINCE}))
        with db.cursor("named") as named:
            print(named.execute(TOTALS, {"least": 0, "since": SINCE}).fetchmany(3))
    with db.pipeline():
        cursors = [db.execute(TOTALS, {"least": least, "since": SINCE}) for least in range(5)]
    for each in cursors:
        show(each)
    print(list(db.cursor().stream(TOTALS, {"least": 7, "since": SINCE})))

    db.execute("CREATE TEMP TABLE t (n int PRIMARY KEY, s text)")
    with db.cursor().copy("COPY t FROM STDIN (FORMAT binary)") as copy:
        copy.set_types(["int4", "text"])
        for n in range(20_000):
            copy.write_row((n, "row"))
    with db.cursor().copy("COPY t TO STDOUT") as copy:
        print(sum(len(part) for part in copy))
    try:
        db.execute("INSERT INTO t VALUES (%s)", [1])
    except psycopg.Error as error:
        print(error.sqlstate, error.diag.constraint_name, error.diag.message_detail)

    db.execute("LISTEN news; NOTIFY news, 'hello'; DROP TABLE IF EXISTS absent; SET TIME ZONE 'Asia/Tokyo'")
    print(db.info.parameter_status("TimeZone"))
    threading.Timer(1, db.cancel_safe).start()
    try:
        db.execute("SELECT pg_sleep(60)")
    except psycopg.Error as error:
        print(error.sqlstate)
    show(db.execute(TOTALS, {"least": 8, "since": SINCE}))
print("done")

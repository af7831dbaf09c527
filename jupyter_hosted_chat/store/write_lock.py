"""Writers to PostgreSQL take turns by one advisory lock, as they do in SQLite, and a frozen replica loses it."""

import time
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

KEY = 0x6A6863
FROZEN = 2.5  # seconds for which the holder may leave the database waiting, while another writer waits for it
ASKING = 3  # seconds, for the fate of a commit that got no answer
NOT_AVAILABLE = "55P03"

_TAKE = sa.text(f"""SELECT set_config('lock_timeout', '1s', true), pg_advisory_xact_lock({KEY}),
    set_config('lock_timeout', :wait, true), set_config('idle_in_transaction_session_timeout', '30s', true),
    txid_current(), now()""")
# PostgreSQL's own time-outs miss a client that stops between the statements of a batch, or while it is sent rows.
_END_THE_FROZEN = sa.text(f"""SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND classid = 0 AND objid = {KEY} AND granted AND datname = current_database()
    AND wait_event_type = 'Client' AND clock_timestamp() - greatest(query_start, state_change) > '{FROZEN} s'""")
_FATE = sa.text("""SELECT CASE WHEN greatest(pg_postmaster_start_time(), stats_reset) < :began
    THEN txid_status(:id) ELSE 'forgotten' END FROM pg_stat_bgwriter""")  # after a crash, an id may be given out again


class Transaction(NamedTuple):
    id: int
    began: datetime


def take(db: sa.Connection, seconds: float) -> Transaction:
    """Begin a transaction that holds the lock."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return Transaction(*db.execute(_TAKE, {"wait": f"{seconds}s"}).one()[-2:])
        except sa.exc.OperationalError as error:
            if getattr(error.orig, "sqlstate", None) != NOT_AVAILABLE or time.monotonic() > deadline:
                raise
        db.rollback()
        db.execute(_END_THE_FROZEN)
        db.rollback()


def was_committed(engine: sa.Engine, transaction: Transaction) -> bool:
    """False if that cannot be learnt, too."""
    deadline = time.monotonic() + ASKING
    while time.monotonic() < deadline:
        with suppress(sa.exc.DBAPIError), engine.connect() as db:
            if (fate := db.scalar(_FATE, transaction._asdict())) != "in progress":
                return bool(fate == "committed")
        time.sleep(0.1)
    return False

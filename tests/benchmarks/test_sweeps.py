import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from chat.actions import ledger
from chat.handoff import inbox
from chat.messaging import courier
from chat.notifications import rounds
from chat.runs import leases
from chat.scenes import silence
from chat.transcripts import search
from tests.benchmarks.rows import Site

REPEATED = [
    leases.neglected,
    ledger.overdue,
    silence.overdue,
    search.entries_due,
    courier._due,
    rounds.is_anything_due,
    inbox.queue,
    inbox.unsent_count,
]
# A table of few rows, an index of only those that wait, or one that is read from its end
MAY_BE_READ_WHOLE = "chat_channel|notifications_going_out|arrivals_due|(open|closed)_handoffs"


def plan_of(sql):
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # which would rightly read a small table whole
            cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"{connection.ops.explain_query_prefix()} {sql}")
        return [row[-1] for row in cursor.fetchall()]


def test_what_runs_every_few_seconds_reads_no_whole_table(db):
    Site()
    with CaptureQueriesContext(connection) as queries:
        for job in REPEATED:
            job()
    steps = [step for query in list(queries) for step in plan_of(query["sql"])]
    assert len(steps) > len(REPEATED)
    scans = [step for step in steps if re.search("^SCAN|Seq Scan", step)]
    assert not [step for step in scans if not re.search(MAY_BE_READ_WHOLE, step)]

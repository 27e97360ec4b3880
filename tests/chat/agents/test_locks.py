"""Writers on PostgreSQL take their locks in one order."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.chat.agents.test_bookings import DESIGN, TABLE, reference_in
from tests.standins.client import Visitor
from tests.standins.model import CallTool
from tests.standins.server import wait_until

pytestmark = pytest.mark.cluster

WAITING = """
    SELECT pid FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock'
"""


def test_staff_answer_a_booking_while_it_is_cancelled_from_a_later_chat(operator, model):
    if not (database := operator.server.installation.env.get("DATABASE_URL")):
        pytest.skip("needs PostgreSQL at DATABASE_URL")
    person = {"agent": operator.publish(DESIGN), "visitor": "one person, two chats"}
    model.reply(CallTool("book_table", TABLE))
    with Visitor(operator.server, **person).connect() as socket:
        socket.answer_to()
        reference = reference_in(socket.answer_to("yes"))
    later = Visitor(operator.server, **person)
    answer = f"""
        from chat.actions.bookings import answer
        from chat.models import Booking
        print(answer(Booking.objects.get(reference="{reference}").pk, "accepted", "", None))
    """
    with ThreadPoolExecutor() as staff, psycopg.connect(database) as cancelling:
        cancelling.execute("UPDATE chat_conversation SET language = 'en' WHERE id = %s", [later.id])
        answered = staff.submit(operator.run, answer)
        wait_until(lambda: operator.server.sql(WAITING), 60)
        cancel = "UPDATE chat_booking SET status = 'cancelled' WHERE reference = %s"
        cancelling.execute(cancel, [reference])
    assert answered.result() == "False"

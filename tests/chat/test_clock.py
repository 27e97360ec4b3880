import asyncio

from chat.runs.clock import FrameClock


async def test_a_few_replies_wake_together():
    clock = FrameClock()
    first = clock.next_frame(0)
    others = [clock.next_frame(0) for _ in range(19)]
    await first
    assert all(frame.done() for frame in others)


async def test_a_crowd_wakes_in_batches_and_no_one_is_forgotten(monkeypatch):
    timers = []
    monkeypatch.setattr(asyncio.get_running_loop(), "call_later", lambda *call: timers.append(call))
    clock = FrameClock()
    frames = [clock.next_frame(1000) for _ in range(410)]
    frames[7].cancel()

    woken = []
    for _seconds, wake, *arguments in timers:
        wake(*arguments)
        woken.append(sum(frame.done() for frame in frames))
    assert woken == [*range(25, 410, 25), 410]
    assert (timers[0][0], timers[-1][0]) == (0.3, 0.4)

    clock.next_frame(1000)
    assert timers[-1][0] == 0.3  # the crowd has gone

import asyncio

import pytest

from chat.runs.clock import FrameClock


async def test_a_few_replies_wake_together():
    clock = FrameClock()
    first = clock.next_frame(0, 0)
    others = [clock.next_frame(0, 0) for _ in range(19)]
    await first
    assert all(frame.done() for frame in others)


async def test_a_crowd_wakes_in_batches_and_no_one_is_forgotten(monkeypatch):
    timers = []
    monkeypatch.setattr(asyncio.get_running_loop(), "call_later", lambda *call: timers.append(call))
    clock = FrameClock()
    frames = [clock.next_frame(1000, 20) for _ in range(410)]
    frames[7].cancel()

    woken = []
    for _seconds, wake, *arguments in timers:
        wake(*arguments)
        woken.append(sum(frame.done() for frame in frames))
    assert woken == [*range(25, 410, 25), 410]
    assert (timers[0][0], timers[-1][0]) == (0.3, 0.4)

    clock.next_frame(1000, 20)
    assert timers[-1][0] == 0.3  # the crowd has gone


@pytest.mark.parametrize(
    ("characters", "frames", "seconds"), [(100, 20, 0.1), (2000, 1, 0.1), (2000, 20, 0.3)]
)
async def test_frames_lengthen_only_once_a_reply_is_well_under_way(
    monkeypatch, characters, frames, seconds
):
    timers = []
    monkeypatch.setattr(asyncio.get_running_loop(), "call_later", lambda *call: timers.append(call))
    FrameClock().next_frame(characters, frames)
    assert timers[0][0] == seconds

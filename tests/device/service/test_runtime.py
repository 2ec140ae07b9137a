import pytest

from device.match import events
from device.service.runtime import Runtime


class Dog:
    def __init__(self):
        self.fed = []

    def feed(self, now):
        self.fed.append(now)

    def say(self, state):
        pass


def test_a_film_loses_no_event_and_a_full_queue_never_blocks_a_button(rig):
    runtime = Runtime()
    runtime.feed(events.Typed("1 fouls turned 12345") for _ in range(100))
    runtime.run(rig.session, Dog(), live=False)
    assert rig.game.fouls == 100
    assert not all(runtime.offer(events.Pressed("left")) for _ in range(100))


def test_a_thread_that_fails_brings_the_run_down(rig):
    runtime = Runtime()
    runtime.spawn("doomed", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        runtime.run(rig.session, Dog(), live=False)


def test_the_watchdog_starves_when_a_camera_driver_is_stuck_for_good(rig):
    times, dog = iter((0, 10, 20, 30)), Dog()
    runtime = Runtime(lambda: next(times))
    runtime._camera_seen_at = 0
    for _ in range(4):
        runtime.offer(events.Tick(0))
    handled = []
    runtime.run(
        rig.session,
        dog,
        live=False,
        after_each=lambda: handled.append(1) or (len(handled) == 4 and runtime.stop()),
    )
    assert dog.fed == [0, 10]

import logging
import threading

import pytest

from device.match import events
from device.service.parts import Part
from device.service.runtime import Runtime
from device.text import cause_of
from rules.rulings import say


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
    runtime.run(rig.session.handle, Dog(), live=False)
    assert rig.game.fouls == 100
    assert not all(runtime.offer(events.Pressed("left")) for _ in range(100))


def test_a_fault_joins_a_queue_that_is_full():
    runtime, handled = Runtime(), []
    while runtime.offer(events.Pressed("left")):
        pass
    Part("oled", lambda: 1 / 0, runtime.offer).use(0, print)
    runtime.feed(())
    runtime.run(handled.append, Dog(), live=False)
    why = cause_of(ZeroDivisionError("division by zero"))
    assert handled[-1] == events.Fault("oled", say("part-failed", part="oled", why=why))


def test_a_thread_that_fails_brings_the_run_down():
    runtime = Runtime()
    runtime.spawn("doomed", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        runtime.run(print, Dog(), live=False)


def test_a_thread_that_fails_as_the_run_ends_is_logged(caplog):
    runtime = Runtime()
    runtime.spawn("doomed", lambda: runtime.stopping.wait() and 1 / 0)
    runtime.close()
    assert [(one.levelno, one.exc_info[0]) for one in caplog.records] == [(logging.ERROR, ZeroDivisionError)]


def test_the_watchdog_starves_when_a_camera_driver_is_stuck_for_good(rig):
    now, dog, asked, freed = [0], Dog(), threading.Event(), threading.Event()
    runtime = Runtime(lambda: now[0])

    def stuck():
        asked.set()
        freed.wait()

    def handle(event):
        now[0] += 10
        if now[0] > 30:
            runtime.stop()
            runtime.stopping.set()
            freed.set()

    part = Part("camera", stuck, runtime.send)
    runtime.spawn("camera", lambda: runtime.watch(part, rig.camera_events, lambda: True))
    asked.wait()
    for _ in range(4):
        runtime.offer(events.Tick(0))
    runtime.run(handle, dog, live=False)
    assert dog.fed == [0, 10]

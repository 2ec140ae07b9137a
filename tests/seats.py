"""Lets a rig learn where two players sit."""

from device.match import events
from device.sim.camera import Camera
from tests.rig import acted


def throw_from(rig, degrees):
    """Each throws once, from that far round the picture, under a camera that sees the arms."""
    rig.tabletop.seats, rig.tabletop.halves = list(degrees), False
    moments = [rig.tabletop.moment(), *acted(rig.tabletop, "L throws 22346; R throws 55346")]
    rig.do(*map(events.Seen, tables := list(Camera().tables(moments))))
    rig.now = tables[-1].time

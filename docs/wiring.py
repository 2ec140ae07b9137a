"""Draws pictures/wiring.svg from the default pins: python -m docs.wiring"""

from pathlib import Path

from device.service.settings import Pins

PICTURE = Path(__file__).parent / "pictures" / "wiring.svg"
HEADER = """
    3V3 5V 2 5V 3 GND 4 14 GND 15 17 18 27 GND 22 23 3V3 24 10 GND
    9 25 11 8 GND 7 0 1 5 GND 6 12 13 GND 19 16 26 20 GND 21
""".split()  # noqa: SIM905 - BCM numbers, in the order of the pins
ROW_PX, MIDDLE_PX = 25, 440
GREEN, RED, BLUE, BROWN, GREY = "#1a8f45", "#cf2e1f", "#1d66c4", "#9a5b00", "#555"


def uses(pins: Pins) -> dict[int, tuple[str, str]]:
    """By header pin: what is wired to it, and in which colour to say so."""
    by_bcm = {2: ("OLED SDA", BLUE), 3: ("OLED SCL", BLUE), pins.buzzer: ("1 kΩ, buzzer, ground", BROWN)}
    by_bcm |= {pin: (f"330 Ω, pitch LED {n} of 5, ground", GREEN) for n, pin in enumerate(pins.pitch, 1)}
    by_bcm |= {
        pin: (f"330 Ω, {side} goal LED, ground", RED)
        for side, pin in zip(("left", "right"), pins.goals, strict=True)
    }
    by_bcm |= {
        pin: (f"{side} button, ground", GREY)
        for side, pin in zip(("left", "middle", "right"), pins.buttons, strict=True)
    }
    power = {1: ("OLED VCC", BLUE), 6: ("OLED GND", BLUE), 39: ("ground for LEDs, buzzer, buttons", "#000")}
    return power | {HEADER.index(str(bcm)) + 1: use for bcm, use in by_bcm.items()}


def tag(name: str, text: str = "", **attributes: object) -> str:
    listed = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name} {listed}>{text}</{name}>\n"


def drawing(pins: Pins) -> str:
    wired = uses(pins)
    parts = [
        tag("rect", width="100%", height="100%", fill="#fff"),
        tag("rect", x=MIDDLE_PX - 28, y=ROW_PX - 4, width=56, height=20 * ROW_PX + 8, rx=6, fill="#222"),
    ]
    for pin, name in enumerate(HEADER, 1):
        side, y = (1, -1)[pin % 2], (pin + 1) // 2 * ROW_PX + ROW_PX // 2
        label, colour = wired.get(pin, ("", "#888"))
        beside = {"y": y + 5, "fill": colour, "text_anchor": "start" if side > 0 else "end"}
        parts += [
            tag("circle", cx=MIDDLE_PX + side * 13, cy=y, r=11, fill="#ffd24d" if label else "#999"),
            tag("text", str(pin), x=MIDDLE_PX + side * 13, y=y + 5, text_anchor="middle"),
            tag("text", f"GPIO{name}" if name.isdigit() else name, x=MIDDLE_PX + side * 36, **beside),
        ]
        if label:
            wire = f"M{MIDDLE_PX + side * 100} {y}h{side * 50}"
            parts += [
                tag("path", d=wire, stroke=colour, stroke_width=3),
                tag("text", label, x=MIDDLE_PX + side * 158, **beside),
            ]
    size = f"0 0 {2 * MIDDLE_PX} {22 * ROW_PX}"
    return tag(
        "svg",
        "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=size,
        font_family="sans-serif",
        font_size=14,
    )


if __name__ == "__main__":
    PICTURE.write_text(drawing(Pins()), "utf-8")

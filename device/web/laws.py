"""The laws as this table plays them, and how its house rules differ from a preset's."""

from dataclasses import asdict
from typing import Any

from device.folders import folder_of
from device.text import Words
from rules.setup import Setup


def _values(house: Any) -> dict[str, Any]:
    """The house rules, with booleans as text, so that Fluent can select on them."""
    return {name: str(one).lower() if isinstance(one, bool) else one for name, one in asdict(house).items()}


def target(setup: Setup, words: Words, **changes: Any) -> str:
    return words(f"target-{setup.game.name}", **_values(setup.house) | changes)


def _rule(name: str, value: object, words: Words) -> str:
    said = str(value) if isinstance(value, int) else words(f"value-{value}")
    return f"{words(f'rule-{name}').partition(' (')[0]}: {said}"


def _differing(setup: Setup) -> tuple[str, dict[str, Any]]:
    """The nearest preset, and its value for each rule that the table has changed."""
    ours = _values(setup.house)
    differences = {
        preset: {name: value for name, value in _values(house).items() if ours[name] != value}
        for preset, house in setup.game.presets.items()
    }
    return min(differences.items(), key=lambda one: len(one[1]))


def unusual(setup: Setup, words: Words) -> list[str]:
    """Names the preset if it is not the default, and each changed rule that the target does not show."""
    (preset, theirs), ours = _differing(setup), _values(setup.house)
    hidden = (name for name in theirs if target(setup, words) == target(setup, words, **{name: theirs[name]}))
    named = [] if preset == next(iter(setup.game.presets)) else [words(f"preset-{preset}")]
    return named + [_rule(name, ours[name], words) for name in hidden]


def as_played(setup: Setup, words: Words) -> list[dict[str, Any]]:
    """Each law's text at this table.

    A law that house rules change has a message `here-GAME-LAW`, which gets every house rule as an argument.
    """
    ours, changed, laws = _values(setup.house), _differing(setup)[1], []
    for law, rules in folder_of(setup.game.name).laws.items():
        key = f"here-{setup.game.name}-{law}"
        text = words(key, **ours)
        laws.append(
            {
                "law": law,
                "text": words(f"law-{law}") if text == key else text,
                "rules": [
                    {"text": _rule(name, ours[name], words), "changed": name in changed}
                    for name in rules.split()
                ],
            }
        )
    return laws

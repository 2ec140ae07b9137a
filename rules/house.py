"""House rules are frozen dataclasses. This reads and writes them as NAME=VALUE.

A class may have `spanish`: the Spanish for its rules, their values and its presets. Both are read.

Where a law has been corrected, the class has `former`: a subclass that keeps the old law. Its `rules` lists
the house rules that existed then. Stored and exported records spell out every house rule, so a record that
names exactly those was played under the old law.
"""

from collections.abc import Iterable
from dataclasses import asdict, fields, replace
from typing import Annotated, Any, Literal, get_args, get_origin

from rules.names import folded
from rules.rulings import Message, Refused, spelled

Value = bool | int | str
_YES_AND_NO = {"true": "sí", "false": "no"}


def choices(house: Any) -> dict[str, tuple[Value, ...] | range]:
    """The valid values of each rule, from its annotation."""
    found: dict[str, tuple[Value, ...] | range] = {}
    for field in fields(house):
        if get_origin(field.type) is Literal:
            found[field.name] = get_args(field.type)
        elif get_origin(field.type) is Annotated:
            found[field.name] = get_args(field.type)[1]
        else:
            found[field.name] = (True, False)
    return found


def as_text(value: object) -> str:
    return str(value).lower()


def in_spanish(house: Any, word: str) -> str:
    return str(getattr(house, "spanish", {}).get(word) or _YES_AND_NO.get(word, word))


def meant(house: Any, typed: str, words: Iterable[str]) -> str | None:
    """The one of `words` that was typed, in either language."""

    def plain(word: str) -> str:
        return folded(word).replace("-", "_")

    return next(
        (word for word in words if plain(typed) in (plain(word), plain(in_spanish(house, word)))), None
    )


def listing(house: Any, words: Iterable[str]) -> Message:
    english = list(words)
    return spelled(", ".join(english), ", ".join(in_spanish(house, word) for word in english))


def written(house: Any, spanish: bool = False) -> list[str]:
    names = getattr(house, "rules", [field.name for field in fields(house)])
    pairs = [(name, as_text(getattr(house, name))) for name in names]
    return ["=".join(in_spanish(house, word) if spanish else word for word in pair) for pair in pairs]


def as_recorded(house: Any, rules: Iterable[str]) -> Any:
    """`house` under its former laws if a record that spells out these `rules` is that old, else as it is."""
    former = getattr(house, "former", None)
    named = {meant(house, entry.partition("=")[0].strip(), choices(house)) for entry in rules}
    return former(**asdict(house)) if former and named == set(former.rules) else house


def for_a_new_match(house: Any) -> Any:
    """The same rules under today's laws."""
    is_former = type(house) is getattr(house, "former", None)
    return type(house).__mro__[1](**asdict(house)) if is_former else house


def amended(house: Any, rules: Iterable[str]) -> Any:
    valid, changes = choices(house), {}
    for entry in rules:
        typed, _, text = (part.strip().lower() for part in entry.partition("="))
        name = meant(house, typed, valid)
        if name is None:
            raise Refused("unknown-rule", name=typed.replace("-", "_"), valid=listing(house, valid))
        options = valid[name]
        by_text = {as_text(option): option for option in options}
        value = text if text in by_text else meant(house, text, by_text)
        if value is None:
            listed = f"{options[0]}-{options[-1]}" if isinstance(options, range) else listing(house, by_text)
            raise Refused("bad-rule-value", name=listing(house, [name]), text=text, valid=listed)
        changes[name] = by_text[value]
    return replace(house, **changes)

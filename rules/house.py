"""House rules are frozen dataclasses. This reads and writes them as NAME=VALUE."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Annotated, Any, Literal, get_args, get_origin

from rules.rulings import Refused

Value = bool | int | str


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


def written(house: Any) -> list[str]:
    return [f"{field.name}={as_text(getattr(house, field.name))}" for field in fields(house)]


def amended(house: Any, rules: Iterable[str]) -> Any:
    valid, changes = choices(house), {}
    for entry in rules:
        name, _, text = (part.strip().lower() for part in entry.partition("="))
        name = name.replace("-", "_")
        if name not in valid:
            raise Refused("unknown-rule", name=name, valid=", ".join(valid))
        options = valid[name]
        by_text = {as_text(option): option for option in options}
        if text not in by_text:
            listed = f"{options[0]}-{options[-1]}" if isinstance(options, range) else ", ".join(by_text)
            raise Refused("bad-rule-value", name=name, text=text, valid=listed)
        changes[name] = by_text[text]
    return replace(house, **changes)

"""The league, its people and its championships, as the JSON that the page and the TV draw."""

from collections.abc import Iterable
from dataclasses import asdict
from itertools import groupby
from string import ascii_uppercase
from typing import Any

from device.journal import facts
from device.night import league, people
from device.night.championship import Championship, Tie
from device.night.league import Standing
from device.night.night import Night
from device.text import Words
from rules.rulings import Message, Refused, dashed, say
from rules.setup import GAMES

Json = dict[str, Any]


def person(night: Night, id_: str, words: Words) -> Json:
    return {"id": id_, "name": people.shown(night.people.label(id_), words)}


def _rows(rows: Iterable[Standing], words: Words) -> list[Json]:
    return [
        asdict(row)
        | {"name": people.shown(row.name, words), "difference": row.scored - row.conceded}
        | {"placed_by": row.placed_by and words("placed-by", by=row.placed_by)}
        for row in rows
    ]


def overview(night: Night, words: Words, game: str | None, month: str) -> Json:
    results = night.results()
    known = (one for one in night.known if not people.is_numbered(night.people.label(one)))
    tonight = [one for one in night.championships.values() if _is_tonights(night, one)]
    return {
        "games": [name for name in GAMES if any(one.game == name for one in results)],
        "months": sorted({one.started[: len("2026-03")] for one in results}, reverse=True),
        "tonight": _rows(league.table(night.results(game, tonight=True)), words),
        "all_time": _rows(league.table(night.results(game, month=month)), words),
        "known": [person(night, one, words) | {"former": night.people.by_id[one].former} for one in known],
        "championships": [_heading(night, one, words) for one in reversed(night.championships.values())],
        "featured": night.running or next((one.id for one in reversed(tonight)), None),
    }


def _is_tonights(night: Night, one: Championship) -> bool:
    done = [*(act.act for act in one.acts), *(tied.match for tied, _ in one.played)]
    return not one.called_off and not night.tonight.isdisjoint(done)


def record(night: Night, words: Words, id_: str, game: str | None) -> Json:
    """A person's names, and their record against each rival."""
    if (id_ := night.people.real(id_)) not in night.people.by_id:
        raise Refused("record-changed")
    one, merged = night.people.by_id[id_], night.people.merged_into(id_)
    return {
        **person(night, id_, words),
        "given": people.shown(one.name, words),
        "nickname": one.nickname,
        "is_a_pair": bool(one.members),
        "merged": [{"id": other, "name": night.people.by_id[other].name} for other in merged],
        "tonight": _rows(league.head_to_head(id_, night.results(game, tonight=True)), words),
        "all_time": _rows(league.head_to_head(id_, night.results(game)), words),
    }


def tie_of(night: Night, match: str, words: Words) -> str | None:
    """The championship and round that a match is played for, or None if it no longer counts for a tie."""
    tied = night.ties.get(match)
    one = night.championships[tied.championship] if tied else None
    ties = (
        (tie for tie in one.ties if (tie.id, set(tie.players)) == (tied.tie, set(tied.players)))
        if one and tied
        else ()
    )
    return next((f"{words(one.name)} · {words(tie.round)}" for tie in ties if one), None)


def _heading(night: Night, one: Championship, words: Words) -> Json:
    return {
        "id": one.id,
        "name": words(one.name),
        "about": f"{words(f'game-{one.founded.game}')} · {words(f'value-{one.founded.format}')}",
        "began": one.founded.at[: len("2026-03-14")],
        "open": one.is_open,
        "called_off": one.called_off and not one.champions,
        "champions": [night.people.label(champion) for champion in one.champions],
    }


def championship(night: Night, words: Words, id_: str) -> Json:
    if (one := night.championships.get(id_)) is None:
        raise Refused("record-changed")
    titles = [words("group-name", letter=letter) if one.tables[1:] else "" for letter in ascii_uppercase]
    rounds = [[*ties] for _, ties in groupby(one.ties, lambda tie: (tie.may_be_drawn, tie.round))]
    return _heading(night, one, words) | {
        "running": night.running == id_ and one.is_open,
        "in_pairs": any(night.people.by_id[entrant].members for entrant in one.entrants),
        "entrants": [
            person(night, entrant, words) | {"withdrawn": entrant in one.withdrawn}
            for entrant in one.entrants
        ],
        "tables": [
            {"name": title, "rows": _rows(rows, words)}
            for title, rows in zip(titles, one.tables, strict=False)
        ],
        "rounds": [
            {
                "name": words(ties[0].round),
                "knock_out": not ties[0].may_be_drawn,
                "ties": [_tie(night, tie, words) for tie in ties],
            }
            for ties in rounds
        ],
        "acts": [{"id": act.act, "text": words(_act(night, act))} for act in reversed(one.acts)],
    }


def _tie(night: Night, tie: Tie, words: Words) -> Json:
    result = tie.result
    return {
        "id": tie.id,
        "players": [person(night, one, words) if one else one for one in tie.players],
        "open": tie.is_open,
        "begun": bool(tie.begun),
        "how": result and result.how,
        "score": result and result.score,
        "winner": result and result.winner,
    }


def _act(night: Night, act: facts.Act) -> Message:
    label = night.people.label
    match act:
        case facts.Added() | facts.Withdrew():
            return say(
                "act-added" if isinstance(act, facts.Added) else "act-withdrew", name=label(act.person)
            )
        case facts.Ruled(players=(first, second), score=score, winner=winner):
            names = {"first": label(first), "second": label(second)}
            if score:
                return say("act-entered", score=dashed(score), **names)
            return say("act-walkover", name=label(winner), **names) if winner else say("act-neither", **names)
    return say("called-off")

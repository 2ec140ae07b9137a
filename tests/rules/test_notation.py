import re

import pytest

from device.text import Words
from rules import house
from rules.notation import lines, record
from rules.rulings import Refused
from rules.setup import GAMES, Setup
from tests.helpers import ROOT

SEEDS = sorted((ROOT / "seeds").glob("*/*.cacho"))
HEAD = "cacho 1\ngame: futbol\nplayers: José Luis, Ñusta\n"
MATCH = HEAD + "José Luis throws 33325\nÑusta throws 11446\nÑusta keeps 11 throws 123\n"


def complaint(action):
    with pytest.raises(Refused) as caught:
        action()
    return Words("en")(caught.value.message)


def replayed(path):
    read = record.read(path.read_text("utf-8"))
    game, laws = read.setup.start(), set()
    for move in read.moves:
        game, rulings = game.play(move)
        laws |= {ruling.law for ruling in rulings}
    return game, laws


@pytest.mark.parametrize("path", SEEDS, ids=lambda path: path.stem)
def test_each_example_ends_as_it_says(path):
    stated = re.search(r"final[\w ]*: ([\d-]+)", path.read_text("utf-8"), re.IGNORECASE)[1]
    assert "-".join(map(str, replayed(path)[0].score)) == stated


def test_the_examples_bring_a_ruling_under_every_law():
    cited = set().union(*(replayed(path)[1] for path in SEEDS))
    # F10 only varies the despeje, so it is never cited by itself.
    assert cited | {"F10"} == {
        f"{game}{n + 1}" for game, laws in (("F", 14), ("C", 9), ("S", 8)) for n in range(laws)
    }


@pytest.mark.parametrize(
    "book", sorted((ROOT / "seeds").glob("*/laws.*.md")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_each_rule_book_gives_every_house_rule_with_its_default(book):
    listed = re.findall(r"^\| `(\w+)` \| `([\w-]+)`", book.read_text("utf-8"), re.MULTILINE)
    usual = next(iter(GAMES[book.parent.name].presets.values()))
    assert list(map("=".join, listed)) == house.written(usual, spanish=book.stem == "laws.es")


@pytest.mark.parametrize(
    "saved",
    [
        MATCH.replace("\n", "\r\n"),
        MATCH.replace("\n", "\r"),
        MATCH.upper(),
        MATCH.replace("\n", "  \n\n\t").replace(" ", "\u00a0 "),
        MATCH.replace("é", "e\u0301"),
        HEAD + "jose luis: tira 3,3,3,2,5  # bien\n2 tira 1 1 4 4 6\nnusta guarda 1 1 tira 3 2 1",
    ],
)
def test_records_as_people_type_them(saved):
    assert record.read(saved).moves == record.read(MATCH).moves


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (MATCH + "Ñusta rerolls 66666", "line 7: Ñusta has no re-roll left (F2)"),
        (MATCH + "Pepe stands", 'line 7: no player is called "Pepe"; the players are José Luis, Ñusta'),
        (HEAD + "Ñusta throws 1234", 'line 4: "1234" has 4 dice, not 5'),
        (HEAD + "Ñusta keeps 11", "line 4: write it as: keeps 11 throws 446"),
        (HEAD + "set ball 7", "line 4: the ball's zone is 0 to 4"),
        (HEAD + "game: cubilete", 'line 4: "game:" is given twice'),
        ("cacho 1\ngame: futbol", 'line 1: the "players:" line is missing'),
        ("cacho 2", "line 1: this record is in notation 2, and this release reads 1; update cacho"),
        ("", 'this is not a match record: its first line must be "cacho 1"'),
    ],
)
def test_a_fault_is_named(text, said):
    assert complaint(lambda: record.read(text)) == said


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        (
            "golas=3",
            'unknown house rule "golas"; choose from goals, minutes, level, kickers, despeje, despeje_from',
        ),
        ("sit_down=never", 'sit_down cannot be "never"; choose from called, announced, always, off'),
        ("kickers=2", 'kickers cannot be "2"; choose from true, false'),
        ("goals=-1", 'goals cannot be "-1"; choose from 0-99'),
        ("goals=0", "goals and minutes cannot both be 0"),
    ],
)
def test_a_wrong_house_rule_is_refused_with_the_choices(rule, said):
    assert complaint(lambda: Setup.agree("futbol", "AB", rules=[rule])).startswith(said)


def test_the_basic_preset():
    basic = Setup.agree("futbol", "AB", "basic").house
    assert (basic.despeje, basic.sit_down, basic.volteos, basic.goals) == (False, "off", 0, 3)


@pytest.mark.parametrize(
    ("spanish", "english"),
    [
        ("fija marcador 1-0 pelota 3 capitán Ana", "set score 1-0 captain Ana ball 3"),
        ("Dani entra tras Ana", "Dani joins after Ana"),
        ("José Luis se une después de Beto", '"José Luis" joins after Beto'),
        ("Dani llega", "Dani joins"),
        ("Beto se va", "Beto leaves"),
        ("Beto pasa", "Beto skips"),
        ("Beto pasa Póker", "Beto skips poker"),
        ("Ana se planta", "Ana stands"),
        ("Ana falta repeticion kkqnn", "Ana fouls reroll KKQ99"),
    ],
)
def test_every_word_has_a_spanish_form(spanish, english):
    players = ("Ana", "Beto")
    assert lines.write(lines.read(spanish, players, GAMES["cubilete"].kinds), players) == english


def test_a_newcomer_cannot_take_a_name_that_is_in_the_match():
    text = "cacho 1\ngame: cubilete\nplayers: Ana, Beto\nDani joins\ndani joins"
    assert complaint(lambda: record.read(text)) == "line 5: two players are called Dani"


def test_house_rules_are_read_and_named_in_spanish():
    house_ = Setup.agree("futbol", "AB", "basico", ["goles=5", "rebote=medio-campo", "sueltos=no"]).house
    assert (house_.goals, house_.bounce, house_.kickers, house_.volteos) == (5, "midfield", False, 0)
    with pytest.raises(Refused) as caught:
        Setup.agree("futbol", "AB", rules=["bounce=x"])
    assert Words("es")(caught.value.message) == 'rebote no puede ser "x"; elige entre libre, medio-campo'

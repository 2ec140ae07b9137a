import pytest

from tests.helpers import run_cacho

NINE = "1,2,3,4,5,6,escalera,full,poker"


def advise(capsys, text):
    return run_cacho(capsys, "advise", "--json", "--lang", "en", *text.split())


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("--game alalay", {"expected": 210.930764}),
        ("--game generala --rule outright=true", {"expected": 162.469468}),
        (f"--game generala --filled {NINE},doble", {"expected": 2.301432}),
        (f"--game generala --filled {NINE},generala", {"expected": 4.602864}),
        (f"--game generala --filled {NINE} --filled Generala=0", {"expected": 0}),
        (f"--game alalay --filled {NINE},grande,grande2", {"expected": 0}),
        (f"14444 --game generala --filled {NINE},doble --throws 1", {"expected": 8.333333, "keep": "4444"}),
        (f"4 4 4 4 4 --game generala --filled {NINE},generala", {"expected": 100, "box": "doble"}),
        (f"25525 --game alalay --filled {NINE},grande --throws 0", {"expected": 50, "turn": "22"}),
        (f"55555 --game alalay --filled {NINE},grande", {"expected": 50, "box": "grande2"}),
        (f"55555 --game alalay --filled {NINE},grande --throws 0", {"expected": 0, "turn": "5"}),
        (
            f"55555 --game alalay --filled {NINE},grande --throws 0 --rule volteo=optional",
            {"expected": 50, "box": "grande2"},
        ),
        (
            "12345 --game alalay --filled balas,2,3,4,5,6,full=35,póker,grande,grande2",
            {"expected": 25, "box": "escalera"},
        ),
        (
            "12345 --game generala --filled 1,2,3,4,5,6,full,poker,generala,doble --throws 1",
            {"expected": 20, "box": "escalera"},
        ),
    ],
)
def test_advice(capsys, text, advice):
    assert advise(capsys, text).lines == [advice]


def test_advice_in_words(capsys):
    ran = run_cacho(capsys, "advise", "33444", "--game", "alalay", "--lang", "es", "--filled", NINE)
    assert ran.out.startswith("Con 33444, voltear 3 y 3 para Grande. ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("--game futbol", "no score sheet; choose from alalay, generala"),
        ("--game alalay --filled doble", 'unknown box "doble"'),
        ("--game alalay --filled full,full", "given twice"),
        ("--game generala --filled generala=7", "choose from 0, 50"),
        ("--game generala --rule volteo=optional", "unknown house rule"),
        ("--game generala --throws 1", "needs a hand"),
        ("12345 --game alalay --throws 2", "can be 0, 1"),
        ("1234 --game alalay", "4 dice"),
        ("AKQJT --game alalay", "not a set of dice"),
        (f"12345 --game alalay --filled {NINE},grande,grande2", "every box is filled"),
    ],
)
def test_bad_input_gets_one_line(capsys, text, cause):
    ran = advise(capsys, text)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err

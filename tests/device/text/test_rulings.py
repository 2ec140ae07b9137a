"""Each ruling agrees with each class of hand."""

import pytest

from device.text import Words
from rules.setup import GAMES, house_for


@pytest.mark.parametrize(
    ("game", "won", "lost", "spanish", "english"),
    [
        ("futbol", "66666", "55555", "Grande de 6 gana a la de 5", "Grande, 6s beat 5s"),
        ("futbol", "66662", "55552", "Póker de 6 gana al de 5", "Poker, 6s beat 5s"),
        ("futbol", "66622", "55522", "Full, el 6 gana al 5", "Full, 6s beat 5s"),
        ("futbol", "23456", "12345", "Escalera 23456 gana a la 12345", "Escalera 23456 beats 12345"),
        ("futbol", "66623", "55523", "Trica de 6 gana a la de 5", "Trica, 6s beat 5s"),
        ("futbol", "66223", "55223", "Dos pares, el de 6 gana al de 5", "Two pairs, 6s beat 5s"),
        ("futbol", "66234", "55234", "Par de 6 gana al de 5", "Pair, 6s beat 5s"),
        ("futbol", "66225", "66223", "Dos pares, el 5 suelto gana al 3", "Two pairs, spare 5 beats 3"),
        ("futbol", "66223", "55234", "Dos pares ganan a Par", "Two pairs beat Pair"),
        ("futbol", "66623", "55223", "Trica gana a Dos pares", "Trica beats Two pairs"),
        ("cubilete", "QQJT9", "KQJT9", "2 reinas ganan a un rey", "2 queens beat a lone king"),
        ("cubilete", "QQJT9", "QQKT9", "2 reinas, y tiró primero", "2 queens, thrown first"),
    ],
)
def test_why_a_hand_wins(game, won, lost, spanish, english):
    why = GAMES[game].judge(house_for(GAMES[game]), [won, lost]).ruling.message
    assert (Words("es")(why), Words("en")(why)) == (spanish, english)

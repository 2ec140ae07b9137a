"""Records and settings, as editors save them."""

import pytest

from device.service.files import read_text
from device.text import Words
from rules.rulings import Refused

# Short texts with few accents are the ones that a guess from letter frequencies gets wrong.
TEXTS = ["", "#Ángel", 'players = ["Peña"]\r\n', "cacho 1\rplayers: ÑOÑO, D’Arcy, €uro\r"]
SAVED = [(mark, name) for mark in ("", "\ufeff") for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le")]


@pytest.mark.parametrize(("mark", "encoding"), [*SAVED, ("", "cp1252")])
def test_text_comes_back_as_it_was_typed(tmp_path, mark, encoding):
    for text in TEXTS:
        (tmp_path / "file").write_bytes((mark + text).encode(encoding))
        assert read_text(tmp_path / "file") == text


def test_the_end_of_file_mark_of_dos_is_dropped(tmp_path):
    (tmp_path / "file").write_bytes(b"Pe\xf1a\r\n\x1a")
    assert read_text(tmp_path / "file") == "Peña\r\n"


@pytest.mark.parametrize("data", [b"\xff\xd8\xff\xe0\x81\x8d", "Peña".encode("utf-16")[:-1]])
def test_what_is_not_text_is_refused_by_name(tmp_path, data):
    (tmp_path / "photo").write_bytes(data)
    with pytest.raises(Refused) as caught:
        read_text(tmp_path / "photo")
    assert Words("en")(caught.value.message).endswith("photo: this is not a text file")

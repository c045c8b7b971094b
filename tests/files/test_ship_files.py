"""Ships' files as Windows and people save them."""

import pytest

import hazwidgets as hw
from tests.files.actors import actor, as_text
from tests.files.printed import printed

BLOCK = """Patient Ox, Tier 9
Large heavy freighter
Speed 8; Maneuverability average (turn 2)
AC 22; TL 18
HP 160; DT —; CT 32
Shields medium 100 (forward 40, port 20, starboard 20, aft 20)
Attack (Turret) particle beam cannon (3d4×10)
Power Core Furnace (250 PCU); Systems mk 6 armor, mk 2 trinode computer
CREW
Gunners (2) gunnery +12
Pilot Piloting +15 (7 ranks)
"""
SAVINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "capitals": lambda text: (
        text.upper().replace("TRUE", "true").replace("FALSE", "false").replace("NULL", "null").encode()
    ),
    "small letters": lambda text: text.lower().encode(),
    "blank lines": lambda text: f"\n\n{text}\n\n".replace("\n", "\n\n").encode(),
    "title": lambda text: f"Ships for Friday\n\n{text}".encode(),
    "code fence": lambda text: f"```\n{text}\n```\n".encode(),
}


@pytest.mark.parametrize("text", [BLOCK, as_text(actor())], ids=["stat block", "actor"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_it_reads_like_the_clean_file(tmp_path, text, saving):
    path = tmp_path / "ship"
    path.write_bytes(SAVINGS[saving](text))
    ship = hw.read_ship(path)
    assert ship.name.lower() == "patient ox"
    assert printed(ship) | {"name": "Patient Ox"} == printed(hw.parse_ship(text))


@pytest.mark.parametrize("name", ["Soë Füdâ-Noçfôfü", "零匪矩摧", "Зуни"])
@pytest.mark.parametrize("text", [BLOCK, as_text(actor())], ids=["stat block", "actor"])
def test_utf_8_is_never_taken_for_another_encoding(tmp_path, text, name):
    path = tmp_path / "ship"
    path.write_text(text.replace("Patient Ox", name), encoding="utf-8")
    assert printed(hw.read_ship(path)) == printed(hw.parse_ship(text, name=name))


def test_a_picture_is_refused(tmp_path):
    path = tmp_path / "ship.png"
    path.write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10")
    with pytest.raises(hw.FileError, match="not a text file"):
        hw.read_ship(path)

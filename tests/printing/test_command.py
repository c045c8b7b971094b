from pathlib import Path

import pytest
from click.testing import CliRunner

from hazwidgets.app.cli import main
from tests.printing.reading import duel


@pytest.fixture
def fight(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (fight := duel()).save("fight.json")
    return fight


def run(line):
    return CliRunner().invoke(main, ["print", *line.split()])


@pytest.mark.parametrize(("flag", "method"), [("", "gm_pack"), ("--players", "handout"), ("--recap", "recap")])
def test_each_page_is_written(fight, flag, method):
    assert run(f"fight.json -o out.html {flag}").exit_code == 0
    assert Path("out.html").read_text(encoding="utf-8") == getattr(fight, method)()


def test_the_ending_asks_for_a_map(fight):
    run("fight.json -o map.SVG --players --no-grid --no-ships --hex-size 50 --crop --paper")
    expected = fight.to_svg("players", grid=False, ships=False, hex_size=50, crop=True, paper=True)
    assert Path("map.SVG").read_text(encoding="utf-8") == expected
    run("fight.json -o map.png --hex-size 10")
    assert Path("map.png").read_bytes() == fight.to_png(hex_size=10)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("fight.json -o out.pdf", "print the HTML"),
        ("fight.json -o out.png --recap", "should end in .html"),
        ("fight.json -o out.html --no-grid", ".svg or .png"),
        ("fight.json -o out.png --hex-size 900", "too large"),
        ("fight.json -o out.svg --hex-size 0", "from 8"),
        ("missing.json -o out.html", "cannot be read"),
        ("fight.json -o nowhere/out.html", "cannot be saved"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(fight, line, reason):
    result = run(line)
    assert result.exit_code and reason in result.output
    assert not list(Path().glob("out.*"))


def test_the_input_is_never_overwritten(fight):
    fight.save("fight.html")
    before = Path("fight.html").read_bytes()
    Path("link.json").symlink_to("fight.html")
    for source in ("./fight.html", "link.json"):
        assert "would replace the encounter" in run(f"{source} -o fight.html").output
    assert Path("fight.html").read_bytes() == before

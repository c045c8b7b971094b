import base64
import zlib
from urllib.parse import parse_qs, urlsplit

import pytest

import hazwidgets as hw
from hazwidgets.app.page import page
from hazwidgets.encounter import autosave_of
from hazwidgets.files import links
from tests.kit import ship, snapshot


@pytest.fixture
def follow(monkeypatch, tmp_path):
    """Opens a page on a query, from a folder like binder/. Gives its encounter and its notice."""
    (tmp_path / "binder" / "encounters").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "binder")

    def opened(query):
        monkeypatch.setenv("QUERY_STRING", query)
        fight = page().fight
        return fight, autosave_of(fight).notice

    return opened


def query_of(link):
    return urlsplit(parse_qs(urlsplit(link).query)["urlpath"][0]).query


def packed(data):
    return "packed=" + base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize("name", hw.examples())
def test_a_packed_link_opens_the_same_encounter(name, follow):
    fight = hw.example(name)
    opened, notice = follow(query_of(fight.link("ann/hazwidgets")))
    assert (snapshot(opened), notice) == (snapshot(fight), "")


def test_a_link_by_name_opens_the_repositorys_file_or_an_example(follow):
    (fight := hw.Encounter("Friday & more")).save("encounters/friday & more.json")
    assert follow(query_of(fight.link("ann/hazwidgets", "Friday & More.json")))[0].title == "Friday & more"
    assert follow("encounter=" + hw.examples()[-1])[0].title == hw.examples()[-1]


@pytest.mark.parametrize(
    "name", ["../private", "..%2Fprivate", "../private.json", "{folder}/private", "alias", "*", ""]
)
def test_a_link_reads_no_other_file(name, follow, tmp_path):
    hw.Encounter("Private").save(tmp_path / "binder" / "private.json")
    (tmp_path / "binder" / "encounters" / "alias.json").symlink_to("../private.json")
    opened, notice = follow("encounter=" + name.format(folder=tmp_path / "binder"))
    assert opened.title != "Private"
    assert "encounter to link to" in notice


@pytest.mark.parametrize(
    ("query", "words"),
    [
        (query_of(hw.Encounter().link("a/b"))[:-9], "damaged or cut short"),
        ("packed=%C3%A9!", "damaged or cut short"),
        ("packed=", "damaged or cut short"),
        ("packed=" + "A" * (links.PACKED_LETTERS + 1), "more than a link may"),
        (packed(b" " * 2**21), "more than a link may"),
        (packed(b"[1]"), "not a hazwidgets encounter"),
    ],
    ids=["cut", "garbage", "empty", "long", "inflates", "other"],
)
def test_a_bad_link_is_refused_in_words(query, words, follow):
    assert words in follow(query)[1]


def test_a_large_encounter_is_refused_a_packed_link():
    fight = hw.Encounter()
    for number in range(40):
        fight.add_ship(hw.quick_ship(number % 20 + 1, name=f"Ship {number}"))
    fight.add_ship(ship())
    with pytest.raises(hw.FileError, match="too large to pack"):
        fight.link("a/b")


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        (" ann/my.kit ", "ann/my.kit/HEAD"),
        ("https://GitHub.com/ann/kit.git", "ann/kit/HEAD"),
        ("github.com/ann/kit/", "ann/kit/HEAD"),
        ("git@github.com:ann/kit.git", "ann/kit/HEAD"),
        ("https://github.com/ann/kit/tree/games/friday", "ann/kit/games%2Ffriday"),
    ],
)
def test_a_repository_is_named_as_people_type_it(typed, path):
    expected = f"https://mybinder.org/v2/gh/{path}?urlpath=voila%2Frender%2Fbinder%2Fapp.ipynb%3Fencounter%3Dx"
    assert hw.Encounter().link(typed, "x") == expected


@pytest.mark.parametrize("typed", ["", "kit", "https://example.org/ann/kit", "ann/kit?x=1", "../..", "a b/c"])
def test_anything_else_is_no_repository(typed):
    with pytest.raises(hw.FileError, match="owner/name"):
        hw.Encounter().link(typed)

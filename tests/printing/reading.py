"""Reading a page as text, and a small fight to print."""

from bs4 import BeautifulSoup

import hazwidgets as hw
from tests.kit import crew, fight_with, ship


def soup(page):
    return BeautifulSoup(page, "html.parser")


def words(tag):
    return " ".join(tag.get_text().split())


def rows(tag):
    return [[words(cell) for cell in row.select("th, td")] for row in tag.select("tr")]


def card(page, title):
    """The card with a heading that starts so."""
    return next(each for each in soup(page).select(".card") if words(each.h3).startswith(title))


def duel(**options):
    """A tier 2 Hero with +7 to everything, and a tier 6 Foe with countermeasures of 3."""
    hero = ship(crew=crew(7), max_hull=20, critical_threshold=4, shields=12, weapons=[hw.weapon("coilgun", "turret")])
    return fight_with(hero, ship("Foe", tier=6, countermeasures=3), **options)

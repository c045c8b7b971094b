"""A page."""

from hazwidgets.journal import Journal
from hazwidgets.picture.chart import chart
from hazwidgets.picture.svg import Style, to_svg


def gm_pack(journal: Journal) -> str:
    """The map alone."""
    return to_svg(chart(journal.state, "players"), journal.state.title, Style(paper=True))

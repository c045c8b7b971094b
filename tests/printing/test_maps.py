import io
import math
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import hazwidgets as hw
from hazwidgets.encounter import journal_of
from hazwidgets.picture.chart import chart
from hazwidgets.picture.svg import Style
from hazwidgets.printing.png import to_png
from tests.gallery import gallery
from tests.printing.reading import duel


def grey(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("L"), dtype=float)


@pytest.mark.parametrize("size", [40, 57, 115.47])
def test_a_cropped_map_lines_up_with_a_grid_of_the_stated_size(size):
    ink = 255 - grey(hw.Encounter(columns=21, rows=9).to_png(hex_size=size, crop=True, paper=True))
    row = size * math.sqrt(3) / 2
    assert ink.shape == (math.ceil(9.5 * row), math.ceil(size * (0.75 * 20 + 1)))

    def middle(strip, near):
        places = np.arange(round(near) - 4, round(near) + 5)
        return (places + 0.5) @ strip[places] / strip[places].sum()

    for column, down in [(1, 1), (2, 1), (20, 8), (19, 8)]:
        x, y = size * (0.75 * (column - 1) + 0.5), row * (down - 0.5 + 0.5 * (column % 2 == 0))
        assert middle(ink[:, int(x)], y + row / 2) == pytest.approx(y + row / 2, abs=0.4)
        scan = int(y + row / 4)
        slope = x + size / 2 - (scan + 0.5 - y) / math.sqrt(3)
        assert middle(ink[scan], slope) == pytest.approx(slope, abs=0.4)


def test_the_grid_the_ships_and_the_numbers_can_be_left_out():
    fight = duel()
    assert "Hero" in fight.to_svg() and "Hero" not in fight.to_svg(ships=False)
    assert "<text" not in fight.to_svg(ships=False, crop=True)
    assert grey(fight.to_png(hex_size=10, grid=False, ships=False, crop=True, paper=True)).min() == 255


@pytest.mark.parametrize("size", [0, -40, 7, 1001, 10**400, math.nan, math.inf, "40", None])
def test_an_absurd_size_is_refused(size):
    with pytest.raises(hw.RuleError, match="from 8 to 1,000 pixels"):
        hw.Encounter().to_svg(hex_size=size)


def test_too_many_pixels_are_refused_with_a_size_that_fits():
    with pytest.raises(hw.RuleError, match="at most 42 pixels"):
        hw.Encounter(columns=200, rows=200).to_png()


def test_a_png_is_lettered_on_a_system_with_no_fonts():
    blank = chart(journal_of(hw.Encounter(columns=4, rows=4)).state, "gm")
    assert grey(to_png(blank, Style(60, grid=False, paper=True), system_fonts=False)).min() < 100


def test_a_map_for_paper_is_mostly_white():
    picture = grey(gallery().to_png(hex_size=20, paper=True))
    assert picture.mean() > 230 and (picture < 80).mean() < 0.02


def test_importing_the_package_loads_no_printing():
    code = "import hazwidgets, sys; assert not {'hazwidgets.printing', 'resvg_py'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)

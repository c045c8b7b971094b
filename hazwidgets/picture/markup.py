"""The one template environment. It escapes everything, so users' text stays text."""

import re
from contextlib import suppress
from functools import cache, lru_cache

from jinja2 import ChoiceLoader, Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket

from hazwidgets.picture.prose import markdown
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.names import counted, sentence, signed
from hazwidgets.rules.base.tiers import tier_label
from hazwidgets.rules.harm import defences
from hazwidgets.shapes import Circle, Figure, Point, Polygon, pixels_of

_NUMBERS = re.compile(r"(\d+d\d+(?: × [\d,]+\d)?|(?:Piloting|Engineering|Computers|DC|TN) \d+)")


def outline(figure: Figure, spots: tuple[Point, ...] = ((0, 0),)) -> str:
    """A figure at each of some points, as SVG path data."""
    if isinstance(figure, Circle):
        radius, start = round(figure.radius, 3), (figure.centre[0] - figure.radius, figure.centre[1])
        rest = f"a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0z"
    else:
        start, steps = figure.points[0], zip(figure.points, figure.points[1:], strict=False)
        rest = "".join(f"l{b[0] - a[0]:.3f} {b[1] - a[1]:.3f}" for a, b in steps) + "z" * isinstance(figure, Polygon)
    return "".join(f"M{x + start[0]:.2f} {y + start[1]:.2f}{rest}" for x, y in spots)


class _Compiled(FileSystemBytecodeCache):
    """Templates compiled by an earlier page, since each page load is a new kernel. A full disk must not stop one."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def environment(*packages: str) -> Environment:
    """Templates from the picture package, and from any others named."""
    loader = ChoiceLoader([PackageLoader(package) for package in (*packages, "hazwidgets.picture")])
    templates = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    with suppress(OSError, RuntimeError):  # there may be no safe temporary folder
        templates.bytecode_cache = _Compiled(pattern="hazwidgets-%s.cache")
    templates.filters.update(
        by_quadrant=defences.by_quadrant,
        as_named=lambda names: {name: name for name in names},
        as_worded=lambda names: {name: name.replace("_", " ") for name in names},
        counted=counted,
        defences=defences.figures,
        grouped="{:,}".format,
        hex=hexes.label,
        markdown=markdown,
        outline=outline,
        pixels=pixels_of,
        percent=lambda share: f"{share:.0%}",
        points=lambda share: max(1, round(100 * share)),
        remembered=lru_cache(maxsize=256, typed=True),
        sentence=sentence,
        signed=signed,
        split_numbers=_NUMBERS.split,
        tier=tier_label,
    )
    draw = lru_cache(maxsize=256)(templates.get_template("figures.html").module.draw_icon)  # type: ignore[attr-defined]
    templates.globals["icon"] = lambda shapes: draw(tuple(shapes))
    return templates

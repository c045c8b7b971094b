"""Shield points, in total and by quadrant."""

import re

from hazwidgets.files.stat_blocks.entries import Block
from hazwidgets.files.stat_blocks.numbers import NOTHING, NUMBER, number
from hazwidgets.files.stat_blocks.reading import Reading, quoted
from hazwidgets.rules.hexes import QUADRANTS, Quadrant

QUADRANT_WORDS: dict[str, Quadrant] = {
    **dict.fromkeys(("forward", "fore", "front", "fwd", "f"), "forward"),
    **dict.fromkeys(("port", "p"), "port"),
    **dict.fromkeys(("starboard", "stbd", "s"), "starboard"),
    **dict.fromkeys(("aft", "rear", "a"), "aft"),
}
_SIDE = rf"(?<![a-z])(?P<side>{'|'.join(QUADRANT_WORDS)})(?![a-z])"
_SIDE_FIRST = re.compile(rf"{_SIDE}\s?[:=]?\s?(?P<points>{NUMBER})")
_POINTS_FIRST = re.compile(rf"(?P<points>{NUMBER})\s{_SIDE}")
_FOUR = re.compile(r"\b" + r"\s?[/,]\s?".join([r"(\d{1,4})"] * 4) + r"\b")
_TOTAL = re.compile(rf"(?:[a-z]{{1,20}},?\s){{0,4}}\(?(?<!mk\s)({NUMBER})(?:\s?sp\b)?")


def read_shields(block: Block, reading: Reading) -> None:
    """Fill in the shields. Deflector shields have no shield points, and are left to the GM."""
    text = block.text("shields").lower()
    if block.all("deflector") or "deflector" in text:
        printed = f"{text} {block.text('deflector')}"
        reading.note("shields", f"Deflector shields are not applied; reduce its damage yourself: {quoted(printed)}.")
        if "deflector" in text or not _TOTAL.match(text):
            return
    if not block.all("shields"):
        reading.note("shields", "No shields are printed, so it has none.")
    elif not re.match(rf"{NOTHING}|$", text):
        _read_points(text, reading)


def _read_points(text: str, reading: Reading) -> None:
    shares, unread = _shares(text, reading)
    found = _TOTAL.match(unread)
    total = number(found[1]) if found else sum(shares.values())
    if shares:
        held = sum(shares.values())
        reading.fields.update(shields=shares, max_shields=max(total, held))
        if held != total:
            reading.note("shields", f"The quadrants add up to {held} shield points, not {total}; they are as printed.")
    elif found:
        reading.fields["shields"] = total
        reading.note("shields", f"The {total} shield points are shared evenly among the quadrants.")
    else:
        reading.note("shields", f"Shields {quoted(text)} gives no shield points, so it has none.")
        return
    unread = unread[found.end() :] if found else re.sub(r"^[a-z\s]*", "", unread)
    reading.leave_out("shields", re.sub(r"[(),]", " ", unread), "after Shields")


def _shares(text: str, reading: Reading) -> tuple[dict[Quadrant, int], str]:
    """The points by quadrant, and the text without them."""
    pattern = max(_SIDE_FIRST, _POINTS_FIRST, key=lambda each: len(each.findall(text)))
    shares = {QUADRANT_WORDS[found["side"]]: number(found["points"]) for found in list(pattern.finditer(text))[:4]}
    if not shares and (four := _FOUR.search(text)):
        reading.note("shields", f"Shields {quoted(four[0])} are taken to be {', '.join(QUADRANTS)}, in that order.")
        return dict(zip(QUADRANTS, map(int, four.groups()), strict=True)), _FOUR.sub("", text, count=1)
    return shares, pattern.sub("", text, count=4)

"""The top of a stat block: name, tier, size and frame."""

import re

from hazwidgets.errors import RuleError
from hazwidgets.files.stat_blocks.entries import Block
from hazwidgets.files.stat_blocks.reading import Reading, quoted, tidy
from hazwidgets.rules import limits
from hazwidgets.rules.ships.ship import SIZES
from hazwidgets.rules.tiers import read_tier, tier_label

_FLAGS = re.IGNORECASE | re.MULTILINE
_TIER = re.compile(r"[(\[]?\btier(?![a-z])(?:[:=]?\s?\"?(\d+(?: ?/ ?\d+|[.,]\d+)?)\"?[)\]]?|:?$)", _FLAGS)
_SIZE = rf"(?:\b(?:[lnc][gne]|n)\s)?\b(?:size:?\s)?(?P<size>{'|'.join(SIZES)})\b"
FRAMES = (
    r"racer|interceptor|fighter|shuttle|freighter|explorer|transport|destroyer|cruiser|carrier|battleship"
    r"|dreadnought|ultranought|hauler|base\sship|starship(?:\s(?:magical\s)?(?!source)[a-z]+)?"
)
_KNOWN_FRAME = re.compile(
    rf"{_SIZE}\s(?P<frame>(?:(?:light|heavy|bulk|biomechanical)\s){{0,2}}(?:{FRAMES}))(?:$|(?=\s?[(,;.]|\ssource))",
    _FLAGS,
)
_ANY_FRAME = re.compile(rf"^[ ,;-]{{0,3}}(?:(?:type|frame): ?)?{_SIZE}[ ,]{{0,2}}(?P<frame>[^\n(;]{{0,60}})", _FLAGS)
_FRAME_LABEL = re.compile(r"^frame: ?(.{1,60})$", _FLAGS)
_SOURCE = re.compile(r"^source\b.*|\bsource:?\s[^\n]{1,60}?\spg\.\s\d+", _FLAGS)
_SMALL_WORDS = {"a", "an", "and", "at", "for", "in", "of", "on", "the", "to"}
# Stands where the tier was, so that the name beside it can be told from a title above.
_MARK = "\0"


def read_heading(block: Block, reading: Reading) -> None:
    """Fill in what comes before the statistics."""
    below = "".join(f"\n{entry.label} {entry.text}" for entry in block.all("tier", "size"))
    heading = _SOURCE.sub("\n", block.heading.replace("|", " ").strip() + below)
    _read_tier([*_TIER.findall(block.front_matter), *_TIER.findall(heading)], reading)
    heading = _read_frame(_TIER.sub(_MARK + "\n", heading).replace(" " + _MARK, _MARK), reading)
    _read_name(heading, reading)
    for name in {"name", "frame"} & reading.fields.keys():
        reading.fields[name] = reading.literals.restore(str(reading.fields[name]))


def _read_tier(printed: list[str], reading: Reading) -> None:
    tiers = list(filter(None, printed))
    if not tiers:
        return
    try:
        tier = reading.fields["tier"] = read_tier(tiers[-1].replace(",", "."))
    except RuleError as error:
        reading.note("tier", str(error))
        return
    if len({each.replace(" ", "") for each in tiers}) > 1:
        reading.note("tier", f"More than one tier is printed; the last, {tier_label(tier)}, is used.")


def _read_frame(heading: str, reading: Reading) -> str:
    """Fill in size and frame, and return the heading without them."""
    # The last match, since a name such as "Huge Mistake" comes first.
    matches = [*_ANY_FRAME.finditer(heading.replace(_MARK, "\n")), *_KNOWN_FRAME.finditer(heading.replace(_MARK, "\n"))]
    if not matches:
        reading.note("size", "No size is printed, so it is taken to be Medium.")
        return heading
    found = max(reversed(matches), key=lambda each: each.start("size"))
    reading.fields.update(size=found["size"].lower(), frame=tidy(found["frame"]).lower()[: limits.NAME])
    aside = re.match(r"\s?\([^()]{0,200}\)", heading[found.end() :])
    if aside:
        reading.leave_out("frame", aside[0], "after the frame")
    heading = heading[: found.start()] + "\n" + heading[found.end() + (aside.end() if aside else 0) :]
    if labelled := _FRAME_LABEL.search(heading):
        reading.fields["frame"] = tidy(labelled[1]).lower()
    return _FRAME_LABEL.sub("", heading)


def _read_name(heading: str, reading: Reading) -> None:
    lines = [line for line in re.sub(r" (?=#{1,6} )", "\n", heading).split("\n") if any(map(str.isalnum, line))]
    likely = [line for line in lines if _may_be_name(line)]
    if likely:
        # Of lines that look alike, the one nearest the statistics.
        line = max(reversed(likely), key=_marks_of_a_name)
        name = reading.fields["name"] = _title(_bare(line))
        if len(likely) > 1 and not any(_marks_of_a_name(line)):
            reading.note("name", f"The name is taken to be {quoted(name)}.")
        lines.remove(line)
    reading.leave_out("", " ".join(map(_bare, lines)), "above the statistics")


def _bare(line: str) -> str:
    return re.sub(r"(?i)^#{1,6} |^(?:ship )?name: ?", "", line.replace(_MARK, "").strip()).strip(" ,;:-")


def _may_be_name(line: str) -> bool:
    name = _bare(line)
    is_sentence = name.endswith(".") and len(name.split()) > 4
    return 0 < len(name) <= limits.NAME and not is_sentence


def _marks_of_a_name(line: str) -> tuple[bool, bool, bool]:
    return bool(re.match(r"(?i)(?:ship )?name:", line)), line.endswith(_MARK), line.startswith("#")


def _title(name: str) -> str:
    """A name in title case if it is printed all in capitals, and otherwise as it was typed."""
    if not name.isupper():
        # An acronym would take a small ’s, so this word is only shouted.
        return re.sub(r"\b[A-Z]{2,}['’]S\b", lambda word: word[0].capitalize(), name)
    return " ".join(_title_word(word, is_first=not place) for place, word in enumerate(name.lower().split()))


def _title_word(word: str, is_first: bool) -> str:
    if re.search(r"\d", word) or re.fullmatch(r"x{0,3}(?:ix|iv|v?i{0,3})", word):
        return word.upper()
    if word in _SMALL_WORDS and not is_first:
        return word
    return re.sub(r"\w", lambda letter: letter[0].upper(), word, count=1)

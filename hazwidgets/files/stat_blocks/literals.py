"""Words between « and », which are taken letter for letter however much they look like markup or statistics.

While a block is read, each is replaced by a nonsense word that no other rule of the reader minds.
"""

import re
from dataclasses import dataclass, field
from string import ascii_lowercase

from hazwidgets.errors import FileError

STAND_IN = r"zqz[a-z]{3}"
_LITERAL = re.compile(rf"«([^«»\r\n]{{1,800}})»|{STAND_IN}")
_ESCAPE = re.compile(r"\\u\{((?:10|[0-9a-f])?[0-9a-f]{1,4})\}")
_MOST = len(ascii_lowercase) ** 3


def printable(text: str) -> str:
    """`text` with a code such as \\u{1b} for each character that does not print."""
    return "".join(letter if letter.isprintable() else _code(letter) for letter in text)


def literal(text: str) -> str:
    """`text` written so that it reads back exactly."""
    return "«" + printable(re.sub(r"[«»]|\\(?=u\{)", lambda found: _code(found[0]), text)) + "»"


def _code(letter: str) -> str:
    return f"\\u{{{ord(letter):x}}}"


@dataclass
class Literals:
    """The literals of one block, by the words that stand in for them."""

    _texts: dict[str, str] = field(default_factory=dict)

    def __contains__(self, word: object) -> bool:
        return word in self._texts

    def lift(self, text: str) -> str:
        """`text` with a stand-in for each literal."""
        return _LITERAL.sub(self._stand_in, text)

    def restore(self, text: str) -> str:
        """`text` with the literals put back."""
        return re.sub(STAND_IN, lambda found: self._texts.get(found[0], found[0]), text)

    def _stand_in(self, found: re.Match[str]) -> str:
        place = len(self._texts)
        if place == _MOST:
            raise FileError("That has too many quoted names for one ship's stat block.")
        word = "zqz" + "".join(ascii_lowercase[place // 26**power % 26] for power in range(3))
        self._texts[word] = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), found[1] or found[0])
        return word

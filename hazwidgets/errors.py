"""The product's own exceptions, and pydantic's complaints put in a GM's words."""

from pydantic import ValidationError


class HazwidgetsError(Exception):
    """Something was refused. The message gives the reason, and nothing has changed."""


class RuleError(HazwidgetsError, ValueError):
    """A command or a value that the rules do not allow."""


class FileError(HazwidgetsError):
    """A file or pasted text that cannot be read or written."""


_FIELD_WORDS = {"ac": "AC", "tl": "TL", "dc": "DC"}


def field_words(name: str) -> str:
    """A field's name as a GM would say it."""
    return _FIELD_WORDS.get(name, name.replace("_", " "))


def explain(error: ValidationError, skip: int = 0) -> str:
    """The first fault as a sentence that names the field, less its `skip` outermost containers."""
    fault = error.errors()[0]
    parts = [f"no. {part + 1}" if isinstance(part, int) else field_words(part) for part in fault["loc"][skip:]]
    where = " ".join(part for part in parts if "[" not in part)
    reason = {
        "missing": "a value is needed",
        "string_too_short": "a value is needed",
        "extra_forbidden": "there is no such setting",
        "unexpected_keyword_argument": "there is no such setting",
        "int_parsing": "it should be a whole number",
        "int_type": "it should be a whole number",
        "int_from_float": "it should be a whole number",
    }.get(fault["type"], fault["msg"].removeprefix("Value error, ").replace("Input should", "it should"))
    sentence = f"{where}: {reason}" if where else reason
    return sentence[0].upper() + sentence[1:] + ("" if sentence.endswith((".", "?")) else ".")

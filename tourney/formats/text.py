"""Bytes to text, and the small values that every format holds: ids, names, titles and counts."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from scoring.errors import ScoringError
from tourney.formats.errors import Faults
from tourney.formats.limits import LONGEST_ID, LONGEST_TITLE

# Left to choose among all its encodings, the library misreads names.
_ENCODINGS = ["utf_16", "cp1252"]
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_FIGURE = re.compile(r"[+-]?(?:[0-9]{1,6}(?:\.[0-9]{1,2}0{0,6})?|\.[0-9]{1,2})")
_WHOLE = re.compile(r"([0-9]{1,9})(?:[.,]0{1,2})?")


def decode(data: bytes, encoding: str | None, faults: Faults) -> str:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except LookupError:
            raise faults.refusal(f"“{encoding}” is not a text encoding. Try utf-8 or cp1252.") from None
        except ValueError:
            raise faults.refusal(f"The file is not {encoding} text.") from None
    text = _guessed(data)
    if text is None or "\0" in text.rstrip("\0"):
        raise faults.refusal("The file is not text in a usual encoding. Save it as UTF-8, or give --encoding.")
    return text


def _guessed(data: bytes) -> str | None:
    # Valid UTF-8 is UTF-8, even where a few Chinese names look to the library like accents.
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes  # slow to load

    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    return None if match is None else str(match)


def tidy(text: str) -> str:
    """On one line, with single spaces and nothing invisible."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def quoted(text: str) -> str:
    return f"“{text[:30]}…”" if len(text) > 30 else f"“{text}”"


def limited(text: str, what: str, longest: int) -> str:
    if len(text) > longest:
        raise ScoringError(f"The {what} {quoted(text)} is longer than {longest} characters.")
    return text


def title(text: str) -> str:
    """Cut to fit: a long title is no reason to refuse the results."""
    return tidy(text)[:LONGEST_TITLE].rstrip()


def identifier(text: str, what: str) -> str:
    """As the file spells it, but for the `.0` that a spreadsheet adds to a number."""
    if not text:
        raise ScoringError(f"The {what} is missing.")
    return _without_decimals(limited(text, what, LONGEST_ID))


def number(text: str, what: str, highest: int) -> int:
    if not text:
        raise ScoringError(f"The {what} number is missing.")
    match = _WHOLE.fullmatch(text)
    if not match or not 1 <= int(match[1]) <= highest:
        raise ScoringError(f"{quoted(text)} is not a {what} number from 1 to {highest}.")
    return int(match[1])


def figure(text: str, what: str) -> Fraction:
    """To two decimals, as it will be stored. So 1,250 is not guessed at."""
    plain = text.replace("−", "-").replace(",", ".")
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}", plain) or not _FIGURE.fullmatch(plain):
        raise ScoringError(f"The {what} {quoted(text)} is not a number with at most two decimals.")
    return Fraction(plain)


@lru_cache(maxsize=8192)
def _without_decimals(text: str) -> str:
    match = _WHOLE.fullmatch(text)
    return match[1] if match else text

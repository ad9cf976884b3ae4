"""Bytes to text, and the small values that every format holds: ids, names, titles and counts."""

import codecs
import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from charset_normalizer import CharsetMatch, from_bytes

from scoring.errors import ScoringError
from tourney.formats.code_pages import CODE_PAGES, WESTERN
from tourney.formats.errors import Diagnostics
from tourney.formats.limits import LONGEST_ID, LONGEST_TITLE
from tourney.formats.messages import Code, Message, Option

_UNICODE = ["utf_8", "utf_16"]
# Few files need the next four, so they are compiled only when one does.
_BEYOND_ASCII = r"[A-Za-z]{0,15}[^\x00-\x7f\s](?:\w|[^\x00-\x7f\s]){0,15}"
_INVISIBLE = "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]"
_FIGURE = r"[+-]?(?:[0-9]{1,6}(?:\.[0-9]{1,2}0{0,6})?|\.[0-9]{1,2})"
# Only the decimals show that the first mark is for thousands: 1,234.5 or 1.234,5
_GROUPED = r"(?P<thousands>[+-]?[1-9][0-9]{0,2})([,. '’])(?P<rest>[0-9]{3}(?!\2)[.,][0-9]{1,2})"
_WHOLE = re.compile(r"([0-9]{1,9})(?:[.,]0{1,2})?")


class MissingValueError(ScoringError):
    """Something is not there at all, so a sheet may have it under a heading that is not understood."""


def decode(data: bytes, encoding: str | None, diagnostics: Diagnostics) -> str:
    """Unicode is read as Unicode. `encoding` is for a file that is not: the club's code page, or one chosen for it."""
    name = codec_name(encoding, diagnostics)
    match = _match(data, name)
    if match is None:
        kind = f"not {name} text" if name.startswith("utf") else f"neither Unicode nor {_label(name)}"
        raise diagnostics.refusal(_unreadable(f"The file is {kind}."))
    text = str(match).rstrip("\0")
    if (at := text.find("\0")) >= 0:  # to skip them would hide whatever they have overwritten
        cause = "There is a zero byte here, so the file is damaged, or is UTF-16 that does not say so."
        raise diagnostics.refusal(_unreadable(cause), f"line {len(text[: at + 1].splitlines())}")
    if not match.encoding.startswith("utf"):
        if data.startswith(codecs.BOM_UTF8):
            raise diagnostics.refusal(
                "The file says that it is UTF-8, but part of it is not. Open it and save it again."
            )
        tell_code_page(text, name, diagnostics)
    return text.removeprefix("\ufeff")


def _unreadable(cause: str) -> Message:
    return Message(f"{cause} Save it as UTF-8, or use ", Option("encoding"), ".")


def _label(name: str) -> str:
    return f"{CODE_PAGES[name]} ({name})" if name in CODE_PAGES else name


def opening(data: bytes, length: int) -> str:
    """A file's first characters, by which to tell its format. Only those of ASCII can be relied on."""
    return str(_match(data, "latin_1") or "")[:length].replace("\0", "")


def _match(data: bytes, encoding: str) -> CharsetMatch | None:
    # Letter statistics misread a short list of names. A sample of one character gives them no say, so the library
    # takes the first of these that fits every byte.
    allowed = [encoding] if encoding.startswith(("utf-16-", "utf-32")) else [*_UNICODE, encoding]
    return from_bytes(
        data, cp_isolation=allowed, steps=1, chunk_size=1, threshold=100, preemptive_behaviour=False
    ).best()


def codec_name(encoding: str | None, diagnostics: Diagnostics) -> str:
    try:
        "".encode(encoding or WESTERN)  # `lookup` alone would pass base64 and the like
        return codecs.lookup(encoding or WESTERN).name
    except (LookupError, ValueError):
        raise diagnostics.refusal(f"“{encoding}” is not a text encoding. Try utf-8 or cp1252.") from None


def tell_code_page(text: str, name: str, diagnostics: Diagnostics) -> None:
    """Nothing in a file shows which code page it is in, so whoever knows the names must judge."""
    if word := re.search(_BEYOND_ASCII, text):
        words = f"The file is not Unicode, so it is read as {_label(name)}, which gives {quoted(word[0])}. "
        diagnostics.warn(Message(words, "If that is wrong, use ", Option("encoding"), ".", code=Code.ENCODING_GUESSED))


def tidy(text: str) -> str:
    """On one line, with single spaces and nothing invisible."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", re.sub(_INVISIBLE, "", text))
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
        raise MissingValueError(f"The {what} is missing.")
    return _without_decimals(limited(text, what, LONGEST_ID))


def number(text: str, what: str, highest: int) -> int:
    if not text:
        raise MissingValueError(f"The {what} number is missing.")
    match = _WHOLE.fullmatch(text)
    if not match or not 1 <= int(match[1]) <= highest:
        raise ScoringError(f"{quoted(text)} is not a {what} number from 1 to {highest}.")
    return int(match[1])


def figure(text: str, what: str) -> Fraction:
    """To two decimals, as it will be stored. So 1,250 is not guessed at."""
    plain = text.replace("−", "-")
    if grouped := re.fullmatch(_GROUPED, plain):
        plain = "".join(grouped.group("thousands", "rest"))
    plain = plain.replace(",", ".")
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}", plain) or not re.fullmatch(_FIGURE, plain):
        raise ScoringError(f"The {what} {quoted(text)} is not a number with at most two decimals.")
    return Fraction(plain)


def published_figure(text: str) -> Fraction | None:
    """One that another program worked out. It is only compared with ours, so one that cannot be read is left out."""
    plain = text.strip().replace(",", ".").replace("−", "-").lstrip("^").rstrip("%").strip()  # ^ is PBN's
    return Fraction(plain) if re.fullmatch(r"[+-]?[0-9]{1,7}(\.[0-9]{1,20})?", plain) else None


@lru_cache(maxsize=8192)
def _without_decimals(text: str) -> str:
    match = _WHOLE.fullmatch(text)
    return match[1] if match else text

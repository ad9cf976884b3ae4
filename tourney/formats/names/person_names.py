"""People's names as files and people write them: two in one cell, surname first, or no name at all."""

import re

from tourney.formats.text import tidy

TITLES = frozenset({"mr", "mrs", "ms", "miss", "mme", "dr", "prof", "rev", "sir", "dame", "lady", "lord"})
SUFFIXES = frozenset({"jr", "jnr", "sr", "snr", "ii", "iii", "iv"})
PARTICLES = frozenset(
    {"da", "das", "de", "del", "della", "den", "der", "di", "dos", "du", "la", "le", "mc", "st", "ten", "ter"}
    | {"van", "von", "vd"}
)
_ALSO_GIVEN_NAMES = frozenset({"Del", "Della", "Di"})
_STAND_INS = frozenset({"sub", "substitute", "guest", "visitor", "host", "partner", "robot", "gib", "director", "tba"})

_NO_NAME = re.compile(
    r"#[¡¿]?[\w/]+[!?]|#(N/[ABD]|N[ADV]|GETTING_DATA)|Err:[0-9]{3}|N/A|<NA>|(?-i:NULL|NaN)|[\W_]*",
    re.IGNORECASE,
)
_APART = re.compile(r";| [-–—|] |[–—|]")
# A word of another language counts only in small letters, because En and Et are names too.
_TOGETHER = re.compile(r"[&/]|(?<=\D)\+|(?<=\d)\+(?!\d)| (?:(?i:and)|und|och|og|et|en) ")
_ERROR_WITH_A_SLASH = r"(?i)#N/[ABD]\b|#DIV/0!|\bN/A\b(?! \w)"
_OFFICE = r"(?i) ?\((hon\.? |vice[ -]|club )?(chair\w*|president|secretary|treasurer|director|td|captain|committee)\)$"
_INITIALS = re.compile(r"[A-Za-zÀ-ž]|([^\W\d_]\.)+[^\W\d_]?")


def is_name(text: str) -> bool:
    """False for what a spreadsheet or a database leaves where it has no name, such as #N/A, NULL or a dash."""
    return not _NO_NAME.fullmatch(text.strip())


def is_stand_in(name: str) -> bool:
    """Guest, Sub 2 and the like, which are somebody else each time."""
    words = [_bare(word) for word in name.split() if not word.isdigit()]
    return bool(words) and _STAND_INS.issuperset(words)


def given_name_first(name: str) -> str:
    """Ann Fern for "Fern, Ann". "Al Fern, Jr." stays as it is."""
    if "," not in name:
        return name
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts[1:] if _bare(part) in SUFFIXES]
    rest = [part for part in parts if part not in suffixes]
    return " ".join([rest[1], rest[0], *suffixes]) if len(rest) == 2 and all(rest) else name


def without_title(name: str) -> str:
    """Ann Fern for "Mrs Ann Fern (Treasurer)". "Mrs Fern" and "Mrs A Fern" need the title, and keep it."""
    words = re.sub(_OFFICE, "", name).split()
    if (
        len(words) > 2
        and _bare(words[0]) in TITLES
        and not _is_initials(words[1])
        and _has_both_names(" ".join(words[1:]))
    ):
        del words[0]
    return " ".join(words) or name


def surname_first(name: str) -> str:
    """For an alphabetical list: "Fern, Ann" for Ann Fern."""
    words = name.split()
    if "," in name or not _has_both_names(name) or is_stand_in(name):
        return name
    surname = _surname(words)
    return f"{' '.join(surname)}, {' '.join(word for word in words if word not in surname)}".rstrip(", ")


def split_names(cell: str, seats: int = 2) -> tuple[str, ...]:
    """The people in a cell, each with the given name first. Their length and their count are not limited here.

    `seats` is how many the cell is meant for: 1 for a player, 2 for a pair, more for a team. It settles whether the
    comma in "Garcia Lopez, Maria Jose" is between two people.
    """
    text = tidy(";".join(cell.splitlines()) if seats > 1 else cell)
    if not is_name(text):
        return ()
    if seats == 1:
        return (given_name_first(text),)
    if "/" in text:
        text = re.sub(_ERROR_WITH_A_SLASH, "?", text)
    groups = [_trimmed(_TOGETHER.split(group)) for group in _APART.split(text)]
    if seats > 2 or sum(map(len, groups)) == 1:
        groups = [listed for group in groups for listed in _split_at_commas(group)]
    return tuple(name for group in groups for name in _with_shared_surname(group))


def _trimmed(parts: list[str]) -> list[str]:
    return [part.strip(" ,") for part in parts if is_name(part)]


def _split_at_commas(group: list[str]) -> list[list[str]]:
    """["Al", "Bo Ash, Cy", "Di Elm"] is two couples, and ["Ash, Al"] is one person."""
    groups: list[list[str]] = [[]]
    for part in group:
        for at, name in enumerate(_listed_with_commas(part, continued=part is not group[-1])):
            if at:
                groups.append([])
            groups[-1].append(name)
    return groups


def _listed_with_commas(text: str, *, continued: bool) -> list[str]:
    parts: list[str] = []
    for part in _trimmed(text.split(",")):
        if parts and _bare(part) in SUFFIXES:
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    whole = [_has_both_names(part) for part in parts]
    if len(parts) == 2:
        initials_last = all(_is_initials(part.split()[-1]) and len(part.split()) > 1 for part in parts)
        return parts if (whole[0] and (whole[1] or continued)) or initials_last else [text]
    if len(parts) % 2 == 0 and not any(whole[::2]):
        return [f"{surname}, {given}" for surname, given in zip(parts[::2], parts[1::2], strict=True)]
    return parts


def _with_shared_surname(group: list[str]) -> list[str]:
    """John & Mary Smith; Smith, John & Mary; Smith J & M; Mr & Mrs J Smith."""
    names = [given_name_first(name) for name in group]
    if len(group) != 2:
        return names
    first, second = (name.split() for name in names)
    if names[0] != group[0] and "," not in group[1] and _is_given_name(second):
        return [names[0], f"{names[1]} {group[0].partition(',')[0].strip()}"]
    if len(first) == 2 and _is_initials(first[1]) and len(second) == 1 and _is_initials(second[0]):
        return [names[0], f"{first[0]} {second[0]}"]
    if _is_given_name(first) and "," not in group[1]:
        if len(first) == 1 and _bare(first[0]) in TITLES and len(second) > 1 and _bare(second[0]) in TITLES:
            return [" ".join([*first, *second[1:]]), names[1]]
        if _has_both_names(names[1]) and _surname(second)[-1][0].isalpha():
            return [" ".join([*first, *_surname(second)]), names[1]]
    return names


def _is_given_name(words: list[str]) -> bool:
    """One word, or only initials or a title. "J Smith" is a whole name, and "bob77" is a login."""
    rest = [word for word in words if _bare(word) not in TITLES]
    if len(rest) > 1 and not all(map(_is_initials, rest)):
        return False
    if words != rest and rest and not _is_initials(rest[0]) and _bare(words[0]) in ("mr", "mrs", "ms", "miss"):
        return False  # Mr Jones
    return not any(_bare(word) in _STAND_INS or re.search(r"[\d_]", word) for word in rest)


def _has_both_names(name: str) -> bool:
    words = [word for word in name.split() if _bare(word) not in SUFFIXES]
    if len(words) < 2 or (_bare(words[0]) in PARTICLES and words[0] not in _ALSO_GIVEN_NAMES):
        return False
    return not _is_initials(words[-1]) and not words[-1].isdigit()


def _surname(words: list[str]) -> list[str]:
    words = [word for word in words if _bare(word) not in SUFFIXES]
    start = next((at for at in range(1, len(words)) if _bare(words[at]) in PARTICLES), len(words) - 1)
    return words[start:]


def _is_initials(word: str) -> bool:
    return bool(_INITIALS.fullmatch(word))


def _bare(word: str) -> str:
    return word.casefold().strip(".,")

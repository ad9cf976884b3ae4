"""A reader's messages name the command's options. On a page, they must name the page's."""

import re

_LABELS = {
    "boards": "Boards in a match",
    "date": "Date for files that have none",
    "encoding": "Alphabet",
    "event": "Event",
    "masterpoints": "Estimate masterpoints",
    "method": "Scoring method",
    "rules": "Scoring rules",
    "sections": "Score each section by itself",
    "strata": "Strata",
    "swiss": "The sheet is for Swiss pairs",
    "vp": "Victory points",
    "winners": "Winners",
}
METHOD_LABELS = {
    "matchpoints": "Matchpoints",
    "butler": "Butler IMPs",
    "cross-imps": "Cross-IMPs",
    "imps": "Teams, by IMPs",
    "board-a-match": "Teams, board-a-match",
}
_METHOD = "|".join(METHOD_LABELS)
_METHODS = re.compile(rf"--method (?:{_METHOD})(?:(?:, | or )(?:--method )?(?:{_METHOD}))*")
_FLAG = re.compile(r"(?<!\S)--([a-z][a-z-]*)(?: N\b)?")


def for_page(message: str) -> str:
    message = _FLAG.sub(_option, _METHODS.sub(_methods, message))
    message = re.sub(
        r"\b(?:([Gg])ive|add) (?=the option|the scoring)", lambda at: "Set " if at[1] == "G" else "set ", message
    )
    return re.sub(r"(^|[.:] )the (?=option “|scoring method “)", r"\1The ", message)


def _methods(found: re.Match[str]) -> str:
    return "the scoring method " + " or ".join(f"“{METHOD_LABELS[one]}”" for one in re.findall(_METHOD, found[0]))


def _option(found: re.Match[str]) -> str:
    return f"the option “{_LABELS.get(found[1], found[1].capitalize())}”"

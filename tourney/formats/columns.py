"""The header of a results sheet: the names that people give its columns."""

import re
from collections.abc import Sequence

from tourney.formats.errors import Faults
from tourney.formats.limits import MAX_COLUMNS
from tourney.formats.text import quoted, tidy

REQUIRED = ("board", "ns", "ew")
HEADER_WITHIN = 50  # rows

# Spelt as `_key` leaves them. A # stands for the side.
_SPELLINGS = {
    "board": "board bd brd boards deal",
    "#": "# #pair pair# #pairs #team team#",
    "score": "score scores",
    "#_score": "#score score#",
    "contract": "contract cont contr ctr bid",
    "declarer": "declarer by dec decl playedby declaredby",
    "tricks": "tricks trick trks tks trickstaken trickswon tricksmade taken",
    "result": "result res",
    "lead": "lead openinglead leadcard ld",
    "section": "section sec sect",
    "session": "session sess",
    "round": "round rd rnd",
    "table": "table tbl tab",
    "#_names": "#names #name names# #players players# #pairnames",
    "#_stratum": "#stratum #strat #strata stratum# strat#",
    "#_handicap": "#handicap #hcap handicap#",
    "#_penalty": "#penalty #fine penalty#",
    "#_carry_over": "#carryover #carry #carryforward carryover#",
    "version": "version",
    "reason": "reason ruling",
    "contract2": "contract2",
}
_COLUMNS = {
    spelling.replace("#", side): column.replace("#", side)
    for column, spellings in _SPELLINGS.items()
    for spelling in spellings.split()
    for side in ("ns", "ew")
}


def named_columns(cells: Sequence[str]) -> set[str]:
    return {column for cell in cells[:MAX_COLUMNS] if (column := _COLUMNS.get(_key(cell)))}


def read_header(cells: Sequence[str], place: str, faults: Faults) -> dict[str, int]:
    """Each known column's position."""
    if len(cells) > MAX_COLUMNS:
        raise faults.refusal(f"The sheet has more than {MAX_COLUMNS} columns.", place)
    positions: dict[str, int] = {}
    ignored = []
    for position, cell in enumerate(cells):
        column = _COLUMNS.get(_key(cell))
        if column in positions:
            both = f"{quoted(tidy(cells[positions[column]]))} and {quoted(tidy(cell))}"
            hint = f"If one holds scores, call it “{column} score”." if column in ("ns", "ew") else "Remove one."
            raise faults.refusal(f"Two columns, {both}, both mean “{column}”. {hint}", place)
        if column:
            positions[column] = position
        elif tidy(cell):
            ignored.append(position)

    if "result" in positions:
        meaning = "tricks" if "contract" in positions and "tricks" not in positions else "score"
        if positions.setdefault(meaning, result := positions.pop("result")) != result:
            ignored.append(result)
    if positions.keys().isdisjoint(("score", "ns_score", "ew_score", "contract")):
        raise faults.refusal("There is no “score” column, nor “contract”, “declarer” and “tricks”.", place)
    if ignored:
        faults.warn(f"Columns not used: {', '.join(quoted(tidy(cells[at])) for at in ignored)}.", place)
    return positions


def _key(cell: str) -> str:
    letters = re.sub(r"[\W_]", "", cell[:60].casefold()).replace("northsouth", "ns").replace("eastwest", "ew")
    return re.sub(r"(number|num|no|nr|id)$", "", letters)

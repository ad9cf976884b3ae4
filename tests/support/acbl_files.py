"""ACBLscore game files of our own making, with invented players."""

import struct
from dataclasses import dataclass, field


@dataclass
class Section:
    letter: str
    tables: int
    boards: dict  # by number: (round, table, N-S pair, its score code, E-W pair, its score code)
    maximum: int = 0
    howell: bool = False
    phantom: int = 0
    compared_with: int = 0  # the next section's slot
    ranked_with: int = 0
    pairs: dict = field(default_factory=dict)  # by id without the letter: arguments for `_pair`


@dataclass
class Event:
    sections: list
    name: str = "Monday Pairs"
    kind: int = 0
    scoring: int = 0
    rating: int = 0
    session: int = 1
    strata: tuple = (("A", 0, 100),)


def mitchell(letter="A", scores=(42, 17, -5), **more):
    """Three tables and three boards. Each North-South pair always gets its own score, in tens."""
    boards = {
        board: [
            ((board - table) % 3 + 1, table, table, score, (2 * table - board - 1) % 3 + 1, -score)
            for table, score in enumerate(scores, 1)
        ]
        for board in (1, 2, 3)
    }
    return Section(letter, 3, boards, **more)


def game_file(*events):
    data = bytearray(0xA14)
    data[:6] = b"\x12\x0a\x03AC3"
    slot = 0
    for index, event in enumerate(events):
        fields = [_text(4, event.name), _text(0x48, "March 2, 2026"), _text(0x5C, "Elm Club")]
        fields += [(0x88, "B", event.rating), (0x8C, "B", event.session), (0x9E, "B", len(event.strata))]
        for depth, (letter, limit, rate) in enumerate(event.strata):
            fields.append((0xD4 + 95 * depth + 0x20, "HBB", limit, ord(letter), rate))
        struct.pack_into("<I", data, 0x12 + 4 * index, _block(data, 742, fields))
        data[0xDA + index], data[0x10C + index] = event.kind, event.scoring
        for section in event.sections:
            where = _section(data, section), _boards(data, section)
            links = section.compared_with, section.ranked_with
            struct.pack_into("<B3pII4xBxB", data, 0x13E + 22 * slot, index + 1, section.letter.encode(), *where, *links)
            slot += 1
    return bytes(data)


def _text(at, text):
    return at, f"{len(text) + 1}p", text.encode("cp1252")


def _block(data, size, fields):
    start = len(data)
    data += bytes(size)
    for at, form, *values in [(0, "H", size - 2), *fields]:
        struct.pack_into(f"<{form}", data, start + at, *values)
    return start


def _section(data, section):
    highest = section.tables * (2 if section.howell else 1)
    fields = [(0x18, "B", section.howell), (0x1B, "H", highest), (0x43, "b", section.phantom)]
    fields += [(0x48, "H", section.tables), (0x4E, "H", section.maximum)]
    for side, direction in enumerate(("NS", "EW")):
        seats = [(6, "B", section.tables)]
        for table in range(1, section.tables + 1):
            if section.howell:
                key = str(number := table + side * section.tables)
                fields.append((0x12D + 2 * (number - 1), "BB", table, side + 1))
            else:
                key = f"{table}{direction}"
                fields.append((0x17D + 4 * (table - 1) + side, "B", table))
            seats.append((0x10 + 8 * table, "I", _pair(data, section.letter + key, **section.pairs.get(key, {}))))
        fields.append((4 + 4 * side, "I", _block(data, 0x14 + 8 * section.tables, seats)))
    return _block(data, 804, fields)


def _pair(data, key, *, stratum=1, ineligible=False, adjustment=0, carry_over=0, total=-1, percent=0, numbers=("", "")):
    fields = [(4, "i", adjustment), (0xC, "ii", total, carry_over), (0x1C, "HB", percent, stratum)]
    fields.append((0x33, "B", ineligible))
    for at, first, number in zip((0xA4, 0x11C), ("Zoë", "Bob"), numbers, strict=True):
        fields += [_text(at, f"Fern{key}"), _text(at + 0x11, first), _text(at + 0x36, number)]
    return _block(data, 404, fields)


def _boards(data, section):
    index = [(4, "H", len(section.boards))]
    for position, (number, rows) in enumerate(section.boards.items()):
        lines = [(6 + 18 * at, "BBHh4xHh4x", *row) for at, row in enumerate(rows)]
        index.append((0x26 + 8 * position, "B3xI", number, _block(data, 6 + 18 * len(rows), lines)))
    return _block(data, 0x26 + 8 * len(section.boards), index)

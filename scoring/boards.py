"""Seats, sides, and what a board's number says about its dealer and vulnerability (Law 2)."""

from enum import StrEnum

HIGHEST_BOARD = 999


class Side(StrEnum):
    NS = "NS"
    EW = "EW"

    @property
    def label(self) -> str:
        return "N-S" if self is Side.NS else "E-W"

    @property
    def other(self) -> "Side":
        return Side.EW if self is Side.NS else Side.NS


class Seat(StrEnum):
    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"

    @property
    def label(self) -> str:
        return self.name.title()

    @property
    def side(self) -> Side:
        return Side.NS if self in ("N", "S") else Side.EW


class Vulnerability(StrEnum):
    NONE = "None"
    NS = "NS"
    EW = "EW"
    BOTH = "Both"

    @property
    def label(self) -> str:
        return {"None": "Nobody", "NS": "N-S", "EW": "E-W", "Both": "Both"}[self]

    def covers(self, side: Side) -> bool:
        return self in ("Both", side)


_SEATS = tuple(Seat)
_VULNERABILITIES = tuple(Vulnerability)


def dealer(board: int) -> Seat:
    return _SEATS[(board - 1) % 4]


def vulnerability(board: int) -> Vulnerability:
    # Each run of four boards starts one step further round than the run before.
    run, place = divmod(board - 1, 4)
    return _VULNERABILITIES[(run + place) % 4]

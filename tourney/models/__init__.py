"""Fields and constraints, in the words of the Laws. Matchpoints and ranks are derived, so none is stored."""

from tourney.models.club import AccessLink, Club, Player
from tourney.models.entrants import Entrant, Member, Place
from tourney.models.events import Event, Section, Session
from tourney.models.history import Change
from tourney.models.plan import Seating
from tourney.models.results import Board, Traveller, TravellerLine

__all__ = [
    "AccessLink",
    "Board",
    "Change",
    "Club",
    "Entrant",
    "Event",
    "Member",
    "Place",
    "Player",
    "Seating",
    "Section",
    "Session",
    "Traveller",
    "TravellerLine",
]

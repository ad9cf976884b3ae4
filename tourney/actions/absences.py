"""A pair that leaves, and a player who is replaced. Each is work for `mending`."""

from scoring.boards import Side
from scoring.display import number_ranges
from scoring.outcomes import AVERAGE_PLUS, NoScore
from tourney.actions.mending import Account
from tourney.actions.travellers import NOT_PLAYED, Lines, one_sided
from tourney.models import Entrant, Place, Section
from tourney.queries.plan import tables_of
from tourney.queries.stored import result_of


def withdraw(section: Section, *, entrant: int, first: int, last: int | None, ranked: bool) -> Account:
    """Their opponents get average-plus on each board that has no result. The boards that they played stand."""
    place = section.places.get(entrant=entrant)
    rounds = range(first, (last or 999) + 1)
    awarded: dict[str, list[int]] = {}
    for table in tables_of(section):
        for board in table.boards if table.round in rounds and entrant in (table.ns, table.ew) else ():
            lines = Lines(section, board)
            line = lines.at(table.slot)
            side, key = (Side.EW, line.ew_id) if line.ns_id == entrant else (Side.NS, line.ns_id)
            result = result_of(line)
            if result is None or result.ns is NoScore.PENDING:
                lines.write(line, one_sided(side, AVERAGE_PLUS), f"Pair {place.number} had withdrawn.")
                awarded.setdefault(lines.numbers[key], []).append(board)
            elif result.of(side) is NoScore.NOT_PLAYED and entrant in (line.ns_id, line.ew_id):
                lines.write(line, NOT_PLAYED, "Both pairs had withdrawn.")
    Place.objects.filter(pk=place.pk).update(withdrawn=last is None)
    what = (
        f"withdrew from round {first}"
        if last is None
        else f"missed round{'s' * (last > first)} {number_ranges(rounds)}"
    )
    _note(place.entrant, f"This pair {what}.", ranked)
    notes = [f"{number} gets average-plus on {number_ranges(boards)}." for number, boards in awarded.items()]
    notes.append(f"{place.number} is {'ranked on the boards that it played' if ranked else 'left out of the ranking'}.")
    return Account(f"Pair {place.number} {what}", notes)


def substitute(section: Section, *, entrant: int, leaves: str, joins: str, first: int, ranked: bool) -> Account:
    place = section.places.get(entrant=entrant)
    said = f"{joins} played in place of {leaves} from round {first}"
    _note(place.entrant, f"{said}.", ranked)
    notes = ["The pair keeps its number and its results, and its scorecard names the substitute."]
    return Account(f"Pair {place.number}: {said}", notes)


def _note(entrant: Entrant, sentence: str, ranked: bool) -> None:
    entrant.note, entrant.eligible = f"{entrant.note} {sentence}".strip(), entrant.eligible and ranked
    entrant.save()

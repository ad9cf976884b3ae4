"""A pair or an individual who leaves, and a player who is replaced. Each is work for `mending`."""

from scoring.boards import Side
from scoring.display import number_ranges
from scoring.outcomes import AVERAGE_PLUS, NOT_PLAYED, NoScore, Result
from tourney.actions.mending import Account
from tourney.actions.travellers import Lines, one_sided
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
    what = _missed(first, last)
    _note(place.entrant, f"This pair {what}.", ranked)
    notes = [f"{number} gets average-plus on {number_ranges(boards)}." for number, boards in awarded.items()]
    notes.append(f"{place.number} is {'ranked on the boards that it played' if ranked else 'left out of the ranking'}.")
    return Account(f"Pair {place.number} {what}", notes)


def withdraw_player(section: Section, *, entrant: int, first: int, last: int | None, ranked: bool) -> Account:
    """In an individual. The others at the table, partner included, get average-plus on each board with no result."""
    place = section.places.get(entrant=entrant)
    awarded = []
    for table in tables_of(section):
        for board in table.boards if first <= table.round <= (last or table.round) else ():
            lines = Lines(section, board)
            line = lines.at(table.slot)
            result = result_of(line)
            if entrant in line.everyone and (result is None or result.ns is NoScore.PENDING or line.absent):
                absent = {entrant, *line.absent}
                reason = " ".join(f"Player {lines.numbers[key]} had withdrawn." for key in sorted(absent))
                lines.write(line, Result(AVERAGE_PLUS, AVERAGE_PLUS), reason, absent)
                awarded.append(board)
    Place.objects.filter(pk=place.pk).update(withdrawn=last is None)
    what = _missed(first, last)
    _note(place.entrant, f"This player {what}.", ranked)
    notes = [f"The others at the table get average-plus on {number_ranges(awarded)}."] * bool(awarded)
    notes.append(f"{place.number} is {'ranked on the boards played' if ranked else 'left out of the ranking'}.")
    return Account(f"Player {place.number} {what}", notes, ["If anybody can fill the seat, a substitute is fairer."])


def _missed(first: int, last: int | None) -> str:
    if last is None:
        return f"withdrew from round {first}"
    return f"missed round{'s' * (last > first)} {number_ranges(range(first, last + 1))}"


def substitute(section: Section, *, entrant: int, leaves: str, joins: str, first: int, ranked: bool) -> Account:
    place = section.places.get(entrant=entrant)
    said = f"{joins} played in place of {leaves} from round {first}"
    _note(place.entrant, f"{said}.", ranked)
    notes = ["The number keeps its results, and its scorecard names the substitute."]
    return Account(f"{section.session.event.noun.title()} {place.number}: {said}", notes)


def _note(entrant: Entrant, sentence: str, ranked: bool) -> None:
    entrant.note, entrant.eligible = f"{entrant.note} {sentence}".strip(), entrant.eligible and ranked
    entrant.save()

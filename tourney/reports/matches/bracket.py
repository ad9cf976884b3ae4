"""A knockout's bracket: a tree where it can be drawn, and a table where it cannot."""

from collections import defaultdict

from scoring.exact import brief
from scoring.scored_match import KnockoutMatch
from scoring.teams.knockout import beaten_in
from tourney.reports.description import Box, Cell, Column, Kind, Layout, Part, Slot, Stage, Table, trimmed
from tourney.reports.matches.match_play import MatchPlay, has_score


def bracket(play: MatchPlay) -> Part:
    boxes = defaultdict(list)
    for match in play.scored.knockout_matches:
        boxes[play.round_title(match.round)].append(_box(play, match))
    stages = [Stage(*stage) for stage in boxes.items()]
    return Part("Bracket", trimmed([_table(play, stages)] if stages else []), Layout.GRID, stages=stages)


def _box(play: MatchPlay, match: KnockoutMatch) -> Box:
    # A segment in play would give its boards away.
    shown = any(has_score(segment) for segment in match.segments) and not _in_play(match)
    totals = match.totals if shown and match.totals else (None, None)
    slots = [
        Slot(play.name(key), play.plan.seeds.get(key), total, won=key == match.winner)
        if key
        else Slot("Bye" if match.segments else "", None, total, won=False)
        for key, total in zip((match.home, match.away), totals, strict=True)
    ]
    return Box(slots, _note(play, match))


def _in_play(match: KnockoutMatch) -> bool:
    return any(segment.boards and not segment.complete for segment in match.segments)


def _note(play: MatchPlay, match: KnockoutMatch) -> str:
    if match.away is None or not match.segments:
        return ""
    notes, played = [], [segment for segment in match.segments if has_score(segment)]
    for name, figures in (
        ("carry-over", [segment.match.carry_over for segment in match.segments]),
        ("penalty", [segment.match.penalty for segment in match.segments]),
    ):
        notes += [f"{name} {brief(home)}–{brief(away)}" for home, away in figures if home or away]
    if notes or len(match.segments) > 1:
        for segment in played:
            score = f"{brief(segment.home.won)}–{brief(segment.away.won)}"
            notes.append(f"extra boards {score}" if play.is_extra(segment.match) else score)
    if any(match.segments[-1].match.conceded):
        notes.append("walkover")
    notes += [f"team {team} went on after losing" for team in beaten_in(match, play.scored.knockout_matches)]
    if not match.winner and match.complete:
        notes.append("level: extra boards needed")
    elif not match.winner:
        notes.append("in play" if played or _in_play(match) else "to play")
    text = ", ".join(notes)
    return text[:1].upper() + text[1:]


def _table(play: MatchPlay, stages: list[Stage]) -> Table:
    side = [Column("Seed", Kind.NUMBER, optional=True), Column(play.noun, Kind.NAME), Column(play.unit, Kind.NUMBER)]
    columns = [Column("Round"), *side, *side, Column("Winner", Kind.NAME), Column("Note", optional=True)]
    rows: list[list[Cell]] = [
        [
            stage.title,
            *(cell for slot in box.slots for cell in (slot.seed, slot.name, slot.score)),
            next((slot.name for slot in box.slots if slot.won), None),
            box.note,
        ]
        for stage in stages
        for box in stage.boxes
    ]
    return Table(columns, rows)

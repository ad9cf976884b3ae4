"""`tourney vp SCALE`: both sides' victory points for a margin, or the card for a whole scale."""

import argparse
from importlib import import_module
from pathlib import Path

from scoring.exact import brief, fixed
from scoring.victory_points import SCALES, scale_of

HELP = "Turn a margin of IMPs into victory points, or print the IMP and VP card."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scale", metavar="SCALE", help=f"{', '.join(SCALES)}, or bands like '0: 10-10, 1+: 20-0'")
    parser.add_argument("--boards", type=int, metavar="N", required=True, help="in the match")
    parser.add_argument("--imps", type=int, metavar="M", help="the margin, negative for a loss. Default: the card")
    parser.add_argument("--pdf", type=Path, metavar="OUT", help="write the IMP and VP card as a PDF")


def run(options: argparse.Namespace) -> None:
    scale = scale_of(options.scale)
    if options.imps is not None:
        sides = [scale.points(margin, options.boards) for margin in (options.imps, -options.imps)]
        print("-".join(fixed(vps, scale.places) if scale.places else brief(vps) for vps in sides))
        if not options.pdf:
            return
    # The reports load slowly, and a single answer needs none of them.
    card = import_module("tourney.reports.scales").card(scale, options.boards)
    if options.pdf:
        options.pdf.write_bytes(import_module("tourney.reports.pdf").render(card))
    else:
        print(import_module("tourney.reports.terminal").render(card).rstrip("\n"))

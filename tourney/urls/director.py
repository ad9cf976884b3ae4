"""Routes behind the sign-in."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http.response import HttpResponseBase
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache

from tourney.views.director import (
    accounts,
    adjustments,
    competitions,
    conditions,
    corrections,
    draws,
    duplicates,
    entry,
    exports,
    home,
    imports,
    individuals,
    later_sessions,
    matches,
    merging,
    mishaps,
    more,
    movements,
    names,
    roster,
    saved_movements,
    session,
    stationery,
)
from tourney.views.roles import directors_only


def scoring(route: str, view: Callable[..., HttpResponseBase], name: str) -> URLPattern:
    """For anybody signed in. Never cached, so that the Back button cannot show an old state of the night."""
    return path(route, never_cache(login_required(view)), name=name)


def directing(route: str, view: Callable[..., HttpResponseBase], name: str) -> URLPattern:
    return scoring(route, directors_only(view), name)


DIRECTOR = [
    scoring("", home.home, "director-home"),
    directing("settings/", home.settings, "settings"),
    directing("accounts/", accounts.accounts, "accounts"),
    directing("accounts/<int:account>/", accounts.account, "account"),
    scoring("password/", accounts.own_password, "own-password"),
    directing("demo/", home.demo, "demo"),
    directing("roster/", roster.roster, "roster"),
    directing("roster/<int:player>/", roster.player, "player"),
    directing("ladders/new/", competitions.edit, "new-competition"),
    directing("ladders/<int:competition>/", competitions.edit, "competition"),
    directing("corrections/", corrections.queue, "corrections"),
    directing("corrections/<int:asked>/", corrections.decide, "decide-correction"),
    directing("import/", imports.import_file, "import"),
    directing("import/folder/", imports.folder_file, "import-folder"),
    directing("import/preview/<slug:token>/", imports.preview, "import-preview"),
    directing("roster/duplicates/", duplicates.duplicates, "duplicates"),
    directing("sessions/<int:session>/export/", exports.export_page, "exports"),
    directing("sessions/<int:session>/export/<slug:kind>/", exports.export, "export"),
    directing("movements/", saved_movements.saved_movements, "saved-movements"),
    directing("movements/pick/", saved_movements.pick, "pick-movements"),
    directing("movements/<int:saved>/", saved_movements.edit, "saved-movement"),
    directing("movements/<int:saved>/remove/", saved_movements.remove, "remove-saved-movement"),
    directing("movements/<int:saved>/sheet/", saved_movements.saved_sheet, "saved-movement-sheet"),
    directing("sections/<int:section>/movement/save/", saved_movements.keep_section, "keep-movement"),
    directing("sections/<int:section>/movement/sheet/", saved_movements.section_sheet, "section-movement-sheet"),
    directing("new/", movements.new_event, "new-event"),
    directing("new/swiss-pairs/", conditions.new_swiss_pairs, "new-swiss-pairs"),
    directing("new/individual/", individuals.new_individual, "new-individual"),
    directing("sections/<int:section>/individual/", individuals.new_movement, "individual-movement"),
    directing("new/teams/", conditions.new_teams, "new-teams"),
    directing("sessions/<int:session>/conditions/", conditions.conditions, "conditions"),
    directing("sessions/<int:session>/adjustments/", adjustments.adjustments, "adjustments"),
    scoring("sessions/<int:session>/matches/", matches.round_page, "matches"),
    scoring("sessions/<int:session>/matches/<int:number>/", matches.round_page, "round"),
    directing("sessions/<int:session>/matches/<int:number>/draw/", draws.draw, "draw"),
    directing("sessions/<int:session>/matches/<int:number>/change/", draws.change, "change-draw"),
    directing("matches/<int:match>/", matches.match_page, "edit-match"),
    directing("matches/<int:match>/extra-boards/", draws.extra_boards, "extra-boards"),
    directing("sessions/<int:session>/", session.overview, "overview"),
    directing("sections/<int:section>/stationary/", movements.stationary, "stationary"),
    directing("sessions/<int:session>/cards/", stationery.stationery, "stationery"),
    directing("sections/<int:section>/cards/<slug:name>.pdf", stationery.sheet, "stationery-sheet"),
    scoring("sessions/<int:session>/names/", names.names, "names"),
    scoring("sessions/<int:session>/enter/", entry.first_section, "enter"),
    directing("sessions/<int:session>/mishaps/", mishaps.menu, "mishaps"),
    directing("sections/<int:section>/mishaps/<slug:kind>/", mishaps.mishap, "mishap"),
    directing("changes/<int:change>/undo/", mishaps.undo, "undo"),
    scoring("sessions/<int:session>/missing/", session.missing, "missing"),
    scoring("sessions/<int:session>/history/", session.history, "history"),
    directing("sessions/<int:session>/details/", session.details, "details"),
    directing("sessions/<int:session>/state/", session.state, "state"),
    directing("sessions/<int:session>/travellers/", session.travellers, "show-travellers"),
    directing("sessions/<int:session>/removal/", session.removal, "removal"),
    directing("sessions/<int:session>/add-results/", merging.add_results, "add-results"),
    directing("sessions/<int:session>/more/", more.more, "more"),
    directing("sessions/<int:session>/awards/", more.awards, "awards"),
    directing("sessions/<int:session>/sections/new/", more.new_section, "new-section"),
    directing("sessions/<int:session>/qualifiers/", later_sessions.qualifiers, "qualifiers"),
    directing("sessions/<int:session>/next/", later_sessions.new_session, "new-session"),
    directing("sessions/<int:session>/seating/", later_sessions.seating, "seating"),
    directing("sessions/<int:session>/remove/", later_sessions.remove_session, "remove-session"),
    directing("sections/<int:section>/remove/", more.remove_section, "remove-section"),
    directing("sections/<int:section>/movement/", movements.new_movement, "new-movement"),
    scoring("sections/<int:section>/enter/", entry.entry, "entry"),
    scoring("sections/<int:section>/lines/", entry.lines, "lines"),
]

"""Routes, by audience."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LogoutView
from django.http.response import HttpResponseBase
from django.urls import URLPattern, include, path
from django.views.decorators.cache import never_cache

from tourney.views import access
from tourney.views.director import entry, home, imports, movements, names, roster, session
from tourney.views.public import downloads, results


def directing(route: str, view: Callable[..., HttpResponseBase], name: str) -> URLPattern:
    """Never cached, so that the Back button cannot show a director an old state of the night."""
    return path(route, never_cache(login_required(view)), name=name)


PUBLIC = [
    path("", results.events, name="events"),
    path("results/<int:session>/", results.standings, name="standings"),
    path("results/<int:session>/boards/", results.first_traveller, name="travellers"),
    path("results/<int:session>/boards/<int:board>/", results.traveller, name="traveller"),
    path("results/<int:session>/pairs/<path:pair>/", results.scorecard, name="scorecard"),
    path("results/<int:session>/recap/", results.recap, name="recap"),
    path("results/<int:session>/print/", downloads.downloads, name="downloads"),
    path("results/<int:session>/print/<slug:report>.<slug:kind>", downloads.download, name="download"),
    path("results/<int:session>/print/pairs/<path:pair>.pdf", downloads.scorecard_pdf, name="scorecard-pdf"),
]

ACCESS = [
    path("sign-in/", access.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("link/", access.new_link, name="new-link"),
    path("link/<str:token>/", access.link, name="link"),
]

DIRECTOR = [
    directing("", home.home, "director-home"),
    directing("settings/", home.settings, "settings"),
    directing("demo/", home.demo, "demo"),
    directing("roster/", roster.roster, "roster"),
    directing("roster/<int:player>/", roster.player, "player"),
    directing("import/", imports.import_file, "import"),
    directing("new/", movements.new_event, "new-event"),
    directing("sessions/<int:session>/", session.overview, "overview"),
    directing("sessions/<int:session>/names/", names.names, "names"),
    directing("sessions/<int:session>/enter/", entry.first_section, "enter"),
    directing("sessions/<int:session>/missing/", session.missing, "missing"),
    directing("sessions/<int:session>/history/", session.history, "history"),
    directing("sessions/<int:session>/details/", session.details, "details"),
    directing("sessions/<int:session>/state/", session.state, "state"),
    directing("sessions/<int:session>/travellers/", session.travellers, "show-travellers"),
    directing("sessions/<int:session>/removal/", session.removal, "removal"),
    directing("sections/<int:section>/movement/", movements.new_movement, "new-movement"),
    directing("sections/<int:section>/enter/", entry.entry, "entry"),
    directing("sections/<int:section>/lines/", entry.lines, "lines"),
]

urlpatterns = [*PUBLIC, *ACCESS, path("director/", include(DIRECTOR))]

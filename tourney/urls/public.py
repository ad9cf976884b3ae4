"""Routes that need no sign-in."""

from django.urls import path

from tourney.views.public import downloads, results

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

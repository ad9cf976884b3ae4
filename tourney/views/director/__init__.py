"""Pages for a signed-in director. `tourney.urls` puts every one of them behind the sign-in."""

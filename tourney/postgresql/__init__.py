"""Django’s PostgreSQL backend, with the two habits of SQLite that the actions rely on."""

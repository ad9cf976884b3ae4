"""The installation's secret key, made at the first start and kept in the data folder."""

import secrets
from pathlib import Path


def secret_key(folder: Path) -> str:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = folder / "secret-key"
    file.touch(mode=0o600)
    if not file.stat().st_size:
        # Processes that start together may each add a line. They all use the first.
        with file.open("a", encoding="ascii") as lines:
            lines.write(f"{secrets.token_urlsafe(50)}\n")
    return file.read_text(encoding="ascii").strip().partition("\n")[0]

"""The installation's secret key, made at the first start and kept in the data folder."""

import secrets
from pathlib import Path


def secret_key(folder: Path) -> str:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = folder / "secret-key"
    file.touch(mode=0o600)
    if not file.stat().st_size:
        file.write_text(secrets.token_urlsafe(50), encoding="ascii")
    return file.read_text(encoding="ascii").strip()

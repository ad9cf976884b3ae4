"""Checks an installed `tourney` command: it serves the demo's pages and prints a PDF."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

PAGES = {
    "": b"Monday Pairs",
    "results/1/": b"North-South",
    "results/1/print/recap.pdf": b"%PDF",
    "static/tourney/base.css": b"--green",
}


def check(command: str, folder: Path) -> None:
    (folder / "game.csv").write_text("board,ns,ew,score\n1,1,2,420\n1,3,4,450\n", encoding="utf-8")
    subprocess.run([command, "score", "game.csv", "--pdf", "game.pdf"], cwd=folder, check=True)
    assert (folder / "game.pdf").read_bytes().startswith(b"%PDF")
    serve = [command, "serve", "--demo", "--no-browser", "--port", "0"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            (address,) = re.findall(r"http://\S+", server.stdout.readline())
            for page, expected in PAGES.items():
                assert expected in build_opener(ProxyHandler({})).open(address + page).read(), page
        finally:
            server.terminate()
    print("The installed command works.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(sys.argv[1], Path(scratch))

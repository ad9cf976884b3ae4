import sys

import pytest

from tourney import cli


@pytest.fixture
def vp(monkeypatch, capsys):
    def vp(*arguments):
        monkeypatch.setattr(sys, "argv", ["tourney", "vp", *map(str, arguments)])
        return cli.main(), *capsys.readouterr()

    return vp


@pytest.mark.parametrize(
    ("scale", "imps", "printed"),
    [
        ("acbl-20", 9, "14-6"),
        ("acbl-20", -9, "6-14"),
        ("acbl-30", 1, "18-12"),
        ("wbf-continuous", 1, "10.44-9.56"),
        ("wbf-continuous", 0, "10.00-10.00"),
        ("wbf-discrete", 12, "14-6"),
        ("win-loss", 2, "0.75-0.25"),
        ("0: 1-1, 1+: 3-0", 2, "3-0"),
    ],
)
def test_both_sides_vps(vp, scale, imps, printed):
    assert vp(scale, "--boards", 8, "--imps", imps) == (0, f"{printed}\n", "")


@pytest.mark.parametrize(("scale", "cause"), [("acbl-30", "stops at 11 boards"), ("acbl", "no scale called “acbl”")])
def test_a_scale_that_will_not_do(vp, scale, cause):
    status, out, err = vp(scale, "--boards", 12, "--imps", 1)
    assert (status, out, cause in err) == (1, "", True)


def test_the_whole_scale_is_printed_as_it_would_be_typed(vp):
    assert vp("win-loss", "--boards", 7) == (0, "0: 0.5-0.5\n1-2: 0.75-0.25\n3+: 1-0\n", "")

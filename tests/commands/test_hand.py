import json
import sys

import pytest

from tourney import cli


@pytest.fixture
def hand(monkeypatch, capsys):
    def hand(*arguments):
        monkeypatch.setattr(sys, "argv", ["tourney", "hand", *arguments])
        return cli.main(), *capsys.readouterr()

    return hand


def test_json(hand):
    expected = {"hcp": 13, "cobra": 14.5, "cobra_rounded": 14, "cobra_notrump": 15.5, "quick_tricks": 2.5}
    assert json.loads(hand("AKJ72.K4.QT3.852", "--json")[1]).items() >= expected.items()


def test_every_point_is_listed(hand):
    status, out, _ = hand("AKJ72", "K4", "Q103", "852")
    assert status == 0 and "+1  ♠AKJ72 is biddable" in out and "Opening bid (1922): 1♠" in out


def test_a_void_in_spades_is_not_an_option(hand):
    assert json.loads(hand("-.AKJ72.QT32.8542", "--json")[1])["hcp"] == 10


def test_a_doubled_card(hand):
    status, out, err = hand("AAJ72.K4.QT3.852")
    assert (status, out) == (1, "") and "♠A twice" in err

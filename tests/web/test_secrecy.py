"""Two games that differ only in hidden cards must send the same bytes."""

import random

import pytest

from kibitz.ninety_nine import Match
from kibitz.ninety_nine.bots import keeper
from kibitz.ninety_nine.dealer import Dealer
from kibitz.ninety_nine.rules import LIMIT
from kibitz.web.rooms import room as room_module
from tests.web.serving import start

NAMES = ("Ann", "Bo", "Cy")


def twin_order(match, observer):
    """The finished round's deck, with every card that the observer never saw put elsewhere."""
    game, order = match.round, match.dealer.orders[-1]
    assert not any(turn.reshuffled for turn in game.history)
    seen = {turn.move.card for turn in game.history} | set(match.view(observer).hand)
    unseen = [card for card in order if card not in seen]
    # Everyone knows that the loser could not play, so those cards swap with others that cannot.
    stuck = [c for c in unseen if match.rules.total_after(game.total, c.rank) > LIMIT]
    swaps = {}
    for group in (stuck, [card for card in unseen if card not in stuck]):
        swaps |= dict(zip(group, group[1:] + group[:1], strict=True))
    assert all(swaps[card] != card for card in unseen)
    return [swaps.get(card, card) for card in order]


def script(seed, observer):
    """A match's moves, its decks, and their twins."""
    match, twins = Match(NAMES, tokens=2, seed=seed), []
    while True:
        while match.round.loser is None:
            match.push(keeper(match.view(match.view().to_play)))
        twins.append(twin_order(match, observer))
        if match.is_over:
            return [str(move) for move in match.moves], match.dealer.orders, twins
        match.next_round()


def all_that_is_heard(site, monkeypatch, observer, matches):
    room, players = site.seat(*NAMES, tokens=2)
    sockets = dict(zip(NAMES, players, strict=True)) | {None: site.join(room)}
    sockets[observer].until(lambda state: state["spectators"] == 1)
    heard = sockets[observer].heard = []
    for moves, orders in matches:
        dealer = Dealer(stacked=orders)
        monkeypatch.setattr(
            room_module, "Match", lambda *a, d=dealer, **k: Match(*a, dealer=d, **k)
        )
        start(list(sockets.values()))
        for number, move in enumerate(moves):
            if number == 5:
                token = observer and sockets[observer].token
                again = site.join(room, token)
                heard += again.heard
                again.heard, again.token, sockets[observer] = heard, token, again
            make_play(sockets, observer, move, asks=number < 6)
        sockets[observer].ask("review")
    return heard


def make_play(sockets, observer, move, asks):
    state = sockets[None].until(lambda state: not state["table"]["loser"])
    name, turn = state["table"]["ring"][0], state["turn"]
    sockets[observer].reach(turn)
    if asks:
        sockets[observer].ask("hint")
        sockets[observer].ask("play", move="7D:3", turn=turn)
    sockets[name].send("play", move=move, turn=turn)
    for socket in sockets.values():
        socket.reach(turn + 1)


@pytest.mark.parametrize("observer", ["Bo", None], ids=["seat", "spectator"])
def test_nothing_sent_depends_on_hidden_cards(site, monkeypatch, observer):
    """Across redeals, a rematch, reconnections, hints, reviews and refusals."""
    scripts = [script(seed, observer) for seed in (1, 2)]
    real = all_that_is_heard(site, monkeypatch, observer, [(m, real) for m, real, _ in scripts])
    twin = all_that_is_heard(site, monkeypatch, observer, [(m, twin) for m, _, twin in scripts])
    assert len(real) > sum(len(moves) for moves, _, _ in scripts)
    assert real == twin


def test_shuffles_come_from_the_system(site, monkeypatch):
    monkeypatch.setattr(room_module, "Match", Match)
    draws = []
    monkeypatch.setattr(
        random.SystemRandom, "randrange", lambda self, stop: draws.append(stop) or 0
    )
    site.make_room(bots=["keeper"], start=True)
    assert draws == list(range(52, 1, -1))

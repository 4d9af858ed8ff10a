import json
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kibitz import IllegalMoveError, Solitaire
from kibitz.cards import PACK
from kibitz.solitaire import from_record, to_record
from tests.solitaire.positions import RULE_NAMES, everything
from tests.support import documents

GAMES = st.builds(
    Solitaire,
    st.sampled_from(RULE_NAMES),
    deal=st.integers(0, 2**64 - 1),
    passes=st.none() | st.integers(1, 3),
    score=st.sampled_from(["standard", "vegas", "none"]),
)
ACTIONS = st.sampled_from(["push"] * 6 + ["undo", "undo", "redo"])


@settings(max_examples=60)
@given(GAMES, st.lists(ACTIONS, min_size=40, max_size=120), st.randoms(use_true_random=True))
def test_random_play_conserves_the_cards_and_equals_a_fresh_replay(game, actions, random):
    for action in actions:
        if action != "push":
            with suppress(IllegalMoveError):
                getattr(game, action)()
        elif game.legal_moves():
            game.push(random.choice(game.legal_moves()))
        piles, *_ = everything(game)
        assert Counter(card for pile in piles for card in pile.stack + pile.queue) == Counter(PACK)
    assert everything(game.replayed(game.moves)) == everything(game)
    reread = from_record(json.loads(json.dumps(to_record(game))))
    assert (everything(reread), reread.rules) == (everything(game), game.rules)
    assert to_record(reread) == to_record(game)


@pytest.mark.parametrize("record", documents("wins.jsonl")[::10], ids=lambda record: record["id"])
def test_undo_restores_everything_all_the_way_back_from_a_win(record):
    game, states = from_record({**record, "moves": []}), []
    for move in record["moves"]:
        states.append(everything(game))
        game.push(move)
    won = everything(game)
    for state in reversed(states):
        game.undo()
        assert everything(game) == state
    while game.undone:
        game.redo()
    assert everything(game) == won


def test_a_new_move_ends_the_redo_line_and_a_refused_one_does_not():
    game = Solitaire(deal=1)
    game.push("d")
    game.rewind(-5)
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.undo()
    with pytest.raises(IllegalMoveError):
        game.push("r")
    assert list(map(str, game.undone)) == ["d"]
    game.push("t0-t2")
    with pytest.raises(IllegalMoveError, match="no move to redo"):
        game.redo()


def test_a_copy_is_the_same_game_and_plays_on_alone():
    game = Solitaire("klondike-3", deal=1)
    for move in "d" * 8 + "rdd":
        game.push(move)
    game.undo()
    before, copy = everything(game), game.copy()
    assert (everything(copy), copy.undone) == (before, game.undone)
    copy.redo()
    copy.rewind()
    copy.push("t5-f")
    assert (everything(game), len(game.undone)) == (before, 1)

"""The general kernel against the readable engine, on small games that nobody has written."""

from dataclasses import replace

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from kibitz import Solitaire
from kibitz.coach.solitaire.general import clearing
from kibitz.coach.solitaire.general.pruning import allowed_rules
from kibitz.coach.solitaire.general.searches import Search
from kibitz.coach.solitaire.general.weights import weights_for
from kibitz.kernels.general import state
from kibitz.kernels.general.search import GOING, LOST, WON
from kibitz.solitaire.referee import legal_moves
from tests.coach.small_decks import TIGHT_GAMES
from tests.solitaire.generated import variants
from tests.solitaire.positions import wander

RULES = ("SAFE_CARDS", "WHOLE_RUNS", "SYMMETRY", "EARLIER_IS_BETTER")


def searched(board, most=100_000, **settings):
    """The search at its end, or None if it is too large."""
    search = Search(board, weights_for(board.variant), 10**8, **settings)
    return None if search.advance(most) == GOING else search


def fewest_left_by_trying_every_move(board, most_positions):
    def position():
        passes = board.pass_number if board.variant.passes else 1
        return passes, tuple(pile.snapshot() for pile in board.piles.values())

    seen, waiting, fewest = {position()}, [position()], board.cards_left
    while waiting and fewest:
        board.pass_number, snapshots = waiting.pop()
        for pile, snapshot in zip(board.piles.values(), snapshots, strict=True):
            pile.restore(snapshot)
        for move in sorted(legal_moves(board), key=lambda move: move.target.is_foundation):
            transfers = board.apply(move)
            if (reached := position()) not in seen:
                seen.add(reached)
                waiting.append(reached)
                fewest = min(fewest, board.cards_left)
            board.take_back(move, transfers)
        if len(seen) > most_positions:
            return None
    return fewest


@settings(max_examples=80, phases=[Phase.generate])
@given(variants(ranks=(3, 4, 5), copies=(1,)) | variants((3, 4), (2,), (2,)), st.integers(0, 10**6))
def test_it_clears_as_many_cards_as_any_line_of_the_engine(variant, deal):
    game = Solitaire(variant, deal=deal)
    list(wander(game, deal % 4))
    expected = fewest_left_by_trying_every_move(game.board.copy(), 400)
    assume(expected is not None)
    search = searched(game.board)
    assert search.fewest_left == expected
    assert (
        game.replayed([*game.moves, *search.best_moves(game.board.copy())]).board.cards_left
        == expected
    )


@settings(max_examples=200, phases=[Phase.generate])
@given(variants(ranks=(4, 5, 6, 7)), st.integers(0, 10**6))
def test_pruning_loses_nothing_in_generated_games(variant, deal):
    board = Solitaire(variant, deal=deal).board
    unpruned, pruned = searched(board, 20_000, prunes=0), searched(board, 20_000)
    assume(unpruned and pruned)
    assert pruned.fewest_left == unpruned.fewest_left
    assert bool(searched(board, 10**6, wins_only=True).fewest_left) == bool(pruned.fewest_left)


@settings(max_examples=150, phases=[Phase.generate])
@given(
    variants(ranks=(4, 5, 6, 7), copies=(1,), goals=("pairs", "neighbours")), st.integers(0, 10**6)
)
def test_the_clearing_search_agrees_with_the_general_one(variant, deal):
    game = Solitaire(variant if variant.draw == 1 else replace(variant, draw=1), deal=deal)
    list(wander(game, deal % 7))
    unpruned = searched(game.board, prunes=0)
    assume(unpruned and clearing.fits(game.board) and not game.is_won)
    for prunes in (True, False):
        search = clearing.Clearing(game.board, 10**8, prunes)
        assert search.advance(10**7) == (LOST if unpruned.fewest_left else WON)
        assert (
            unpruned.fewest_left
            or game.replayed([*game.moves, *search.best_moves(game.board.copy())]).is_won
        )


@pytest.mark.parametrize("name", RULES)
def test_each_rule_alone_saves_states_and_loses_nothing(name):
    rule, pruned, unpruned = getattr(state, name), 0, 0
    for rules in TIGHT_GAMES:
        for deal in range(25):
            board = Solitaire(rules, deal=deal).board
            if allowed_rules(board.variant) & rule and (plain := searched(board, 30_000, prunes=0)):
                search = searched(board, 10**6, prunes=rule)
                assert search.fewest_left == plain.fewest_left, (rules, deal)
                if plain.fewest_left:
                    pruned, unpruned = pruned + search.states, unpruned + plain.states
    assert pruned < unpruned


def test_deadlocks_save_states_and_lose_no_win():
    pruned = unpruned = 0
    for rules in (*TIGHT_GAMES, TIGHT_GAMES[0] | {"build": "same-suit"}):
        for deal in range(25):
            board = Solitaire(rules, deal=deal).board
            if allowed_rules(board.variant) & state.DEADLOCKS:
                plain, search = (searched(board, 30_000, prunes=on) for on in (0, state.DEADLOCKS))
                if plain:
                    assert bool(search.fewest_left) == bool(plain.fewest_left), (rules, deal)
                    pruned, unpruned = pruned + search.states, unpruned + plain.states
    assert pruned < unpruned


def test_the_same_games_expose_an_unsound_rule():
    """Sending every card home at once."""
    boards = (Solitaire(rules, deal=deal).board for rules in TIGHT_GAMES[3:5] for deal in range(25))
    assert any(searched(b, lags=99).fewest_left > searched(b).fewest_left for b in boards)

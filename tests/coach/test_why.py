"""Each claim of a review's `why`, checked in the readable engine."""

from functools import cache
from itertools import count, islice

import pytest

from kibitz import Solitaire, coach
from kibitz.coach import Effect, Fate, Outcome
from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.causes import cause_of
from kibitz.coach.solitaire.deadlock import deadlocked
from kibitz.coach.solitaire.losing_move import narrow, position_after
from kibitz.coach.solitaire.wording import named, why
from kibitz.solitaire import DRAW, RECYCLE, Place
from tests.coach.games import played_at_random
from tests.coach.small_decks import TIGHT_GAMES, every_position

SMALL_GAMES = [
    *TIGHT_GAMES,
    {"base": "spider-1", "ranks": 4, "copies": 4, "tableau": [4, 3, 3], "stock": 6},
    {"base": "tripeaks"},
    {"base": "pyramid"},
]


@cache
def losses(at):
    """Games of random moves, each with its losing move, a win that avoids it, and the cause."""
    found = []
    for deal in islice(count(), 60):
        game = played_at_random(SMALL_GAMES[at], deal, 30)
        proof = narrow(game, Budget(states=200_000))
        if 0 < proof.lost == proof.winnable + 1 <= game.moves_made:
            cause = cause_of(game, proof.lost, proof.win, Budget())
            found.append((game, proof.lost, proof.win, cause))
        if len(found) == 6:
            break
    return found


def cards_in(board, place):
    face_up, face_down = board.piles[place].snapshot()
    return (*face_down[::-1], *face_up)


def plays(game, moves):
    """Each move that lifts a card, with that card and the one that it is laid on."""
    game = game.copy()
    for move in moves:
        if move not in (DRAW, RECYCLE):
            onto = None if move.target.is_foundation else game.board.piles[move.target].top()
            yield move, game.board.leading_card(move), onto
        game.push(move)


def turned_up_in_the_next_pass(game):
    game = game.copy()
    while game.is_legal(DRAW):
        game.push(DRAW)
    cards = cards_in(game.board, Place.WASTE)
    return cards[game.variant.draw - 1 :: game.variant.draw]


def effect_holds(before, played, win, cause):
    effect, card, wanted, _ = cause
    theirs, after = list(plays(before, win)), before.replayed([*before.moves, played])
    if effect is Effect.PASSED:
        return played in (DRAW, RECYCLE) and theirs[0][:2] == (win[0], card)
    [(_, ours, covered)] = plays(before, [played])
    meetings = {(lifted, onto) for _, lifted, onto in theirs}
    match effect:
        case Effect.BURIED:
            return card == covered and card in cards_in(after.board, played.target)[:-1]
        case Effect.BLOCKED:
            return card == covered and wanted != ours and (wanted, card) in meetings
        case Effect.FILLED:
            rooms = {(m.target.kind, lifted) for m, lifted, onto in theirs if onto is None}
            return (card, covered) == (ours, None) and (played.target.kind, wanted) in rooms
        case Effect.USED_UP:
            is_pair = before.variant.goal == "pairs" and (card, wanted) in meetings
            is_gone = after.board.cards_left < before.board.cards_left
            return is_gone and card in (ours, covered) and (is_pair or (wanted, card) in meetings)
        case Effect.SHIFTED:
            first = next(lifted for move, lifted, _ in theirs if move.source is Place.WASTE)
            is_changed = turned_up_in_the_next_pass(before) != turned_up_in_the_next_pass(after)
            return (card, wanted) == (ours, first) and is_changed
        case Effect.MISPLACED:
            return card == ours == theirs[0][1] and win[0].target is not played.target
    first = None if win[0] in (DRAW, RECYCLE) else theirs[0][1]
    return (effect, card, wanted) == (Effect.HURRIED, ours, first)


def stays_stuck(board, stuck, most_positions):
    if stuck.fate is Fate.NEVER_CLEARED:
        places = board.places.to_clear

        def copies_left():
            return sum(cards_in(board, place).count(stuck.card) for place in places)

        at_first = copies_left()
        positions = islice(every_position(board), most_positions)
        return at_first and all(copies_left() >= at_first for _ in positions)
    pile = cards_in(board, stuck.place)
    kept = pile[: pile.index(stuck.card) + 1 + (stuck.fate is Fate.NEVER_UNCOVERED)]
    return all(
        cards_in(board, stuck.place)[: len(kept)] == kept
        for _ in islice(every_position(board), most_positions)
    ) and (stuck.fate is Fate.NEVER_MOVED or len(pile) > pile.index(stuck.card) + 1)


@pytest.mark.parametrize("at", range(len(SMALL_GAMES)), ids=[g["base"] for g in SMALL_GAMES])
def test_what_a_why_claims_is_true_of_the_position(at):
    assert losses(at)
    for game, number, win, cause in losses(at):
        before, played = position_after(game, number - 1), game.moves[number - 1]
        assert effect_holds(before, played, win, cause), (game.deal, cause)
        sentence = why(before.view(), played, cause, ())
        assert all(named(card) in sentence for card in (cause.card, cause.wanted) if card)
        if cause.stuck:
            assert cause.stuck.since >= number
            assert named(cause.stuck.card) in sentence
            board = position_after(game, cause.stuck.since).board
            assert stays_stuck(board, cause.stuck, 80), (game.deal, cause)


def test_those_games_make_every_kind_of_claim():
    causes = [cause for at in range(len(SMALL_GAMES)) for *_, cause in losses(at)]
    assert {cause.effect for cause in causes} == set(Effect)
    assert {cause.stuck.fate for cause in causes if cause.stuck} == set(Fate)


@pytest.mark.parametrize("rules", TIGHT_GAMES[:7], ids=lambda rules: rules["base"])
def test_a_card_of_a_game_that_can_be_won_is_never_called_deadlocked(rules):
    games = [played_at_random(rules, deal, deal % 12) for deal in range(40)]
    locked = [game for game in games if deadlocked(game.board)]
    assert locked or "cells" in rules
    assert not any(coach.solve(game, timeout=None, shorten=False).moves for game in locked)


def test_a_review_says_what_the_move_blocked_and_what_the_draws_are_for():
    game = Solitaire("klondike-1", deal=31).replayed(["t1-t5"])
    review = coach.review(game, timeout=None)
    assert "the queen of clubs that the win gives to the jack of diamonds" in review.why
    assert (review.cause.stuck.since, review.line[0]) == (1, review.better_move)
    assert stays_stuck(game.copy().board, review.cause.stuck, 300)
    assert review.aim.words == review.advice and named(review.aim.card) in review.advice
    assert game.replayed(review.line).is_won


@pytest.mark.parametrize(("rules", "deal"), [("aces-out", 2), ("spider-1", 1), ("freecell", 1)])
def test_only_cards_that_were_never_seen_are_marked_as_hindsight(rules, deal):
    game = played_at_random(rules, deal, 150)
    review = coach.review(game)
    assert review.outcome is Outcome.LOST_BY_MOVE
    view = position_after(game, review.losing_move - 1).view()
    seen = {*view.stock, *(card for pile in view.piles.values() for card in pile.face_up)}
    cause = review.cause
    mentioned = {cause.card, cause.wanted, cause.stuck and cause.stuck.card} - {None}
    assert set(review.unseen) == mentioned - seen
    assert ("hindsight" in review.why) == bool(review.unseen)
    assert ("line" in review.hindsight) == (rules != "freecell")

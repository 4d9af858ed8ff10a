"""Looking back over a game: each choice, judged by what its player could see at the time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kibitz.cards import Card
from kibitz.coach.ninety_nine.judging import Chance, Expert
from kibitz.errors import SetupError
from kibitz.files import Document
from kibitz.ninety_nine import Match, Move, View
from kibitz.ninety_nine.dealer import Dealer
from kibitz.ninety_nine.player import same_name
from kibitz.text import count, quote

#: A play is a mistake when it adds this much to the chance of losing. Less is within the
#: network's own error.
MISTAKE = 0.03
MISTAKES_SHOWN = 5


@dataclass(frozen=True)
class Play:
    #: Its place in the match's moves, from 1.
    number: int
    round: int
    player: str
    #: The total and the hand before the play.
    total: int
    hand: tuple[Card, ...]
    played: Chance
    best: Chance
    lost_round: bool = False

    @property
    def cost(self) -> float:
        return self.played.loss - self.best.loss

    @property
    def is_mistake(self) -> bool:
        return self.cost >= MISTAKE

    def line(self) -> str:
        better = f"{self.best.label} was better ({self.best.percent})"
        return (
            f"Round {self.round}, move {self.number}: on {self.total}, holding "
            f"{' '.join(map(str, self.hand))}, {self.player} played {self.played.label} "
            f"({self.played.percent} to lose); {better if self.is_mistake else 'a sound choice'}."
        )

    def to_json(self) -> Document:
        return vars(self) | {
            "hand": [card.code for card in self.hand],
            "played": self.played.to_json(),
            "best": self.best.to_json(),
            "mistake": self.is_mistake,
        }


@dataclass(frozen=True)
class Review:
    #: In the order played. Turns that gave no real choice are left out.
    plays: tuple[Play, ...]
    summary: str

    @property
    def mistakes(self) -> tuple[Play, ...]:
        """Costliest first."""
        return tuple(sorted((p for p in self.plays if p.is_mistake), key=lambda play: -play.cost))

    @property
    def losing_move(self) -> int | None:
        """The number of the costliest mistake in a round that its player went on to lose."""
        return next((play.number for play in self.mistakes if play.lost_round), None)

    def lines(self) -> list[str]:
        mistakes = self.mistakes
        lines = [self.summary, *(play.line() for play in mistakes[:MISTAKES_SHOWN])]
        if len(mistakes) > MISTAKES_SHOWN:
            lines.append(f"And {count(len(mistakes) - MISTAKES_SHOWN, 'smaller mistake')}.")
        return lines

    def to_json(self) -> Document:
        plays = [play.to_json() for play in self.plays]
        return {"losing_move": self.losing_move, "summary": self.summary, "plays": plays}


def review(
    match: Match,
    name: str | None = None,
    *,
    last_round: bool = False,
    last_rounds: int | None = None,
) -> Review:
    """Judge the plays of one player, or of all. The match may be unfinished, and is unchanged.

    `last_rounds` judges only that many of the latest rounds; `last_round` judges one.
    """
    names = [player for player in match.players if name is None or same_name(name, player)]
    if not names:
        raise SetupError(f"{quote(name)} is not one of the players: {', '.join(match.players)}")
    first_round = match.round_number + 1 - (1 if last_round else last_rounds or match.round_number)
    judge, plays = Expert(), list[Play]()
    losers = {match.round_number: match.view().loser}
    for number, replayed, move in _positions(match, losers):
        player = replayed.round.players.first().name
        if replayed.round_number >= first_round and player in names:
            view = replayed.view(player)
            if _has_choice(view):
                chances = judge.chances(view)
                played = next(chance for chance in chances if chance.move == move)
                place = (number, replayed.round_number, player, view.total, view.hand)
                plays.append(Play(*place, played, chances[0]))
    plays = [replace(play, lost_round=losers[play.round] == play.player) for play in plays]
    lost = [at for at, loser in losers.items() if at >= first_round and loser in names]
    judged = Review(tuple(plays), "")
    subject = "The players" if name is None else names[0]
    return replace(judged, summary=f"{_marks(judged, subject)} {_blame(judged, len(lost))}".strip())


def _positions(match: Match, losers: dict[int, str | None]) -> Iterator[tuple[int, Match, Move]]:
    """Replay the match, stopping before each move, and noting each round's loser on the way."""
    replayed = Match(
        match.players,
        rules=match.rules,
        tokens=match.starting_tokens,
        first=match.first,
        one_round=match.one_round,
        dealer=Dealer(stacked=match.dealer.orders),
    )

    def finish_rounds() -> None:
        while replayed.round_number < match.round_number and (loser := replayed.round.loser):
            losers[replayed.round_number] = loser.name
            replayed.next_round()

    finish_rounds()
    for number, move in enumerate(match.moves, 1):
        yield number, replayed, move
        replayed.push(move)
        finish_rounds()


def _has_choice(view: View) -> bool:
    effects = view.rules.effects
    return len({(effects[move.card.rank], move.amount) for move in view.legal_moves}) > 1


def _marks(judged: Review, subject: str) -> str:
    if not judged.plays:
        return f"{subject} had no real choice to make."
    mistakes = count(len(judged.mistakes), "mistake") if judged.mistakes else "no mistake"
    return f"{subject} made {mistakes} in {count(len(judged.plays), 'choice')}."


def _blame(judged: Review, rounds_lost: int) -> str:
    if not rounds_lost:
        return "No round was lost through them." if judged.mistakes else ""
    costly = [play for play in judged.mistakes if play.lost_round]
    if not costly:
        rounds = "The lost round was" if rounds_lost == 1 else f"All {rounds_lost} lost rounds were"
        return f"{rounds} bad luck: no other card was clearly better."
    worst = costly[0]
    return (
        f"Move {worst.number} may have cost {worst.player} round {worst.round}: it raised the "
        f"chance of losing from {worst.best.percent} to {worst.played.percent}."
    )

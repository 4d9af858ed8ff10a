"""Each kind of result in words, and as the rows of a table."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from kibitz.study.intervals import Share
from kibitz.study.ninety_nine import NinetyNineResult
from kibitz.study.solitaire import OUTCOMES, SolitaireResult
from kibitz.study.tournaments import TournamentResult
from kibitz.text import count

Result: TypeAlias = SolitaireResult | NinetyNineResult | TournamentResult
Row: TypeAlias = Sequence[object]


def measure(matches: bool) -> str:
    return "matches won" if matches else "rounds lost"


def heading(result: Result) -> str:
    if isinstance(result, SolitaireResult):
        passes = f", {count(limit, 'pass', 'passes')}" if (limit := result.rules.passes) else ""
        player = "the solver" if result.player == "solver" else "the fair player"
        return f"{count(result.deals, 'deal')} of {result.rules.name}{passes}, by {player}"
    if isinstance(result, NinetyNineResult):
        games = result.matches or result.rounds
        seating = "the start rotating" if result.rotate else "seat 1 starting"
    else:
        games, seating = result.games, f"{result.seats} seats, rotated"
    played = count(games, "match", "matches") if result.matches else count(games, "round")
    return f"{played} of Ninety-Nine ({result.rules.name}), {seating}, seed {result.seed}"


def lines(result: Result) -> Iterator[str]:
    yield heading(result)
    yield ""
    if isinstance(result, SolitaireResult):
        yield from _solitaire_lines(result)
    elif isinstance(result, NinetyNineResult):
        yield from _ninety_nine_lines(result)
    else:
        yield from _tournament_lines(result)
    yield f"It took {result.seconds:,.2f} s."


def csv_rows(result: Result) -> Iterator[Row]:
    if isinstance(result, SolitaireResult):
        return  # It does not keep its deals: each was handed over as it finished.
    if isinstance(result, TournamentResult):
        yield "rank", "bot", "games", "win_share" if result.matches else "loss_share", "low", "high"
        for rank, (bot, games, share) in enumerate(result.ranking, 1):
            yield rank, _as_text(bot), games, *share
        return
    match_columns = ("wins", "win_share", "win_low", "win_high") if result.matches else ()
    yield "seat", "bot", "losses", "loss_share", "low", "high", *match_columns
    for at, bot in enumerate(result.bots):
        wins = (result.wins[at], *result.win_shares[at]) if result.matches else ()
        yield at + 1, _as_text(bot), result.losses[at], *result.loss_shares[at], *wins


def _solitaire_lines(result: SolitaireResult) -> Iterator[str]:
    counts = zip(OUTCOMES, (result.won, result.lost, result.unknown), strict=True)
    rows = [(outcome, f"{deals:,}", f"{deals / result.deals:.2%}") for outcome, deals in counts]
    yield from _aligned([("outcome", "deals", "share"), *rows], text_columns=1)
    subject = "Winnable" if result.player == "solver" else "Won"
    both_ways = ", counting unknown deals both ways" if result.unknown else ""
    yield f"{subject}: {_cells(result.win_share)[1]} (95% interval{both_ways})."


def _ninety_nine_lines(result: NinetyNineResult) -> Iterator[str]:
    columns = {measure(False): result.loss_shares}
    if result.matches:
        columns[measure(True)] = result.win_shares
    rows = [("seat", "bot", *(cell for name in columns for cell in (name, "95% interval")))]
    for at, bot in enumerate(result.bots):
        cells = (cell for shares in columns.values() for cell in _cells(shares[at]))
        rows.append((str(at + 1), bot, *cells))
    yield from _aligned(rows)
    yield (
        f"A round takes {result.plays_per_round:.2f} plays on average: median "
        f"{result.length_quantile(0.5)}, 90% within {result.length_quantile(0.9)}, "
        f"longest {max(result.lengths):,}."
    )


def _tournament_lines(result: TournamentResult) -> Iterator[str]:
    rows = [("rank", "bot", "games", measure(result.matches), "95% interval")]
    for rank, (bot, games, share) in enumerate(result.ranking, 1):
        rows.append((str(rank), bot, f"{games:,}", *_cells(share)))
    yield from _aligned(rows)
    yield f"Level play is {1 / result.seats:.2%}."


def _cells(share: Share) -> tuple[str, str]:
    return f"{share.value:.2%}", f"{share.low:.2%} to {share.high:.2%}"


def _aligned(rows: Sequence[Sequence[str]], text_columns: int = 2) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "   ".join(
            cell.ljust(width) if at < text_columns else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
    yield ""


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell

"""`kibitz stats`."""

import json
from typing import TYPE_CHECKING

from kibitz.cli.options import AsJson
from kibitz.cli.playing import saves
from kibitz.table.clock import clock_text
from kibitz.text import count, say

if TYPE_CHECKING:
    from kibitz.storage import Results


def stats(as_json: AsJson = False) -> None:
    """Your results, by rule set."""
    with saves(needed=True) as store:
        everything = store.results()
    if as_json:
        print(json.dumps({results.rules: results.to_document() for results in everything}))
    elif everything:
        say("\n\n".join("\n".join(_lines(results)) for results in everything))
    else:
        say("No games yet. Start one with: kibitz solitaire")


def _lines(results: "Results") -> list[str]:
    """Labelled lines rather than columns, which a screen reader would read as bare numbers."""
    share = results.won / results.played
    helped = f"hints in {count(results.with_hints, 'game')}"
    if results.kind == "solitaire":
        helped += f", undo in {results.with_undo:,}"
    scores = (f"{score:,} ({scoring})" for scoring, score in results.best_scores.items())
    facts = {
        "Played": f"{results.played:,}",
        "Won": f"{results.won:,} ({share:.0%}), {results.won_unaided:,} without help",
        "Streak": f"{results.streak:,} now, {results.best_streak:,} at best",
        "Best time": "" if results.best_seconds is None else clock_text(results.best_seconds),
        "Best score": ", ".join(scores),
        "Help": helped,
    }
    heading = f"{results.kind.title()}, {results.rules}"
    return [heading, *(f"  {f'{label}:':<12}{fact}" for label, fact in facts.items() if fact)]

"""Studies of both games, on this machine's cores or on a Dask cluster."""

from kibitz.study.intervals import Difference, Share
from kibitz.study.ninety_nine import NinetyNineResult, study_ninety_nine
from kibitz.study.ranking import Disqualification, TournamentResult
from kibitz.study.runner import Runner
from kibitz.study.solitaire import DealResult, SolitaireResult, study_solitaire
from kibitz.study.tournaments import run_tournament

__all__ = [
    "DealResult",
    "Difference",
    "Disqualification",
    "NinetyNineResult",
    "Runner",
    "Share",
    "SolitaireResult",
    "TournamentResult",
    "run_tournament",
    "study_ninety_nine",
    "study_solitaire",
]

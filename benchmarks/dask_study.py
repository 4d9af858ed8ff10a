"""Both studies on a real Dask scheduler with two workers, one of which is killed half-way.

python benchmarks/dask_study.py
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from clusters import cluster
from distributed import Client
from report import row

from kibitz.study import Runner, study_ninety_nine, study_solitaire


def ninety_nine(runner: Runner) -> object:
    result = study_ninety_nine(["expert", "keeper", "random"], 300_000, rotate=True, runner=runner)
    return result.losses, result.lengths


def solitaire(runner: Runner) -> object:
    deals = []
    study_solitaire("klondike-3", range(1, 401), states=50_000, runner=runner, on_deal=deals.append)
    return [deal._replace(ms=0) for deal in deals]


def compare(study: Callable[[Runner], object]) -> None:
    local = study(Runner())
    with TemporaryDirectory() as folder, cluster(Path(folder), 2) as (address, _, workers):
        with Client(address) as client:
            client.wait_for_workers(2)

        def kill_half_way(done: int, total: int) -> None:
            if total / 2 <= done < total:
                workers[0].kill()

        is_same = study(Runner(scheduler=address, progress=kill_half_way)) == local
        was_killed = workers[0].poll() is not None
    figure = "the same" if is_same else "different"
    what = f"{study.__name__.replace('_', '-')} on Dask, a worker killed"
    row(what, figure, "the same as local", is_same and was_killed)


if __name__ == "__main__":
    compare(ninety_nine)
    compare(solitaire)

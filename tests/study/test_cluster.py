import socket
from dataclasses import replace

import pytest
from distributed import Client

from benchmarks.clusters import cluster
from kibitz.errors import KibitzError, SetupError
from kibitz.study import Runner, study_ninety_nine


def study(runner):
    result = study_ninety_nine(["keeper", "random", "first-card"], 1_000_000, runner=runner)
    return replace(result, seconds=0)


def killing(process):
    return lambda done, total: done and process.kill()


def test_a_lost_worker_changes_nothing_and_a_lost_scheduler_is_reported(tmp_path):
    local = study(Runner(jobs=1))
    with cluster(tmp_path, workers=2) as (address, scheduler, workers):
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2)
        assert study(Runner(scheduler=address, progress=killing(workers[0]))) == local
        assert workers[0].wait() != 0
        with pytest.raises(KibitzError, match="lost the Dask scheduler"):
            study(Runner(scheduler=address, progress=killing(scheduler)))


@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_or_silent_scheduler_is_a_clear_error(monkeypatch, listens):
    monkeypatch.setattr("kibitz.study.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held, so that nothing else is there.
        if listens:
            ours.listen()
        with pytest.raises(SetupError, match="cannot reach a Dask scheduler at"):
            study(Runner(scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}"))


@pytest.mark.parametrize("address", [" ", "nonsense://x", "tcp://127.0.0.1:port"])
def test_a_malformed_address_is_a_clear_error(address):
    with pytest.raises(SetupError, match="scheduler"):
        study(Runner(scheduler=address))

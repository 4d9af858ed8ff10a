import multiprocessing
import os
import time
from itertools import count, islice

import pytest

from kibitz.errors import KibitzError, SetupError
from kibitz.study.pool import job_count, ordered_map


def slower_first(number):
    time.sleep(0.05 if number == 0 else 0)
    return number * number


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_come_in_order(jobs):
    assert list(ordered_map(slower_first, range(40), jobs)) == [n * n for n in range(40)]


def test_endless_input_is_read_only_a_little_ahead_and_closing_stops_the_workers():
    before, items = set(multiprocessing.active_children()), count()
    results = ordered_map(slower_first, items, jobs=2, ahead=3)
    assert list(islice(results, 5)) == [0, 1, 4, 9, 16]
    results.close()
    assert next(items) < 20
    assert set(multiprocessing.active_children()) == before


def test_a_worker_s_error_and_a_worker_s_death_are_reported():
    with pytest.raises(ValueError, match="invalid literal"):
        list(ordered_map(int, ["1", "x"], 2))
    with pytest.raises(KibitzError, match="worker process died"):
        list(ordered_map(os._exit, [1], 2))


@pytest.mark.parametrize("jobs", [0, -1, 5000])
def test_a_silly_number_of_jobs_is_refused(jobs):
    with pytest.raises(SetupError, match="--jobs must be from 1"):
        job_count(jobs)

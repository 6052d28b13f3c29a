"""Keeps the results of slow steps on disk, so that a stopped rebuild goes on where it was."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

Job = TypeVar("Job")
Result = TypeVar("Result")


def resumable_map(
    path: Path,
    jobs: Sequence[Job],
    run: Callable[[list[Job]], list[Result]],
    batch_size: int,
) -> list[Result]:
    """Runs, in batches, the jobs whose results are not in `path` yet."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    done = dict(json.loads(line) for line in path.read_text().splitlines())
    missing = list({json.dumps(job): job for job in jobs if json.dumps(job) not in done}.values())
    with path.open("a") as file:
        for start in tqdm(range(0, len(missing), batch_size), desc=path.stem):
            batch = missing[start : start + batch_size]
            results = dict(zip(map(json.dumps, batch), run(batch), strict=True))
            file.write("".join(json.dumps(pair) + "\n" for pair in results.items()))
            file.flush()
            done.update(results)
    return [done[json.dumps(job)] for job in jobs]

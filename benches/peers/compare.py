"""Times SubSumm beside its peers. Ours are whole commands; theirs leave out start-up and I/O."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rouge_score.rouge_scorer import RougeScorer

from extractive import sumy_lexrank
from harness import RELEASE, ROUGE_KINDS, Json, entities, json_lines, real_pairs, run

PRODUCTS = 100
PAIRS = 10_000


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    def once() -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


def compare(name: str, peer: str, work: str, ours: float, theirs: float) -> None:
    print(f"{work}: {name} {ours:.3f} s, {peer} {theirs:.1f} s, {theirs / ours:.0f} times as fast")


def summarizers(products: list[Json]) -> None:
    theirs, lines = seconds(lambda: list(map(sumy_lexrank, products))), json_lines(products)
    for method in ("key-points", "lexrank", "textrank", "wgra"):
        job = partial(run, "subsumm", "summarize", "-", "--method", method, stdin=lines, threads=1)
        ours = seconds(job, repeats=1 if method == "key-points" else 5)
        compare(method, "sumy's LexRank", f"{len(products)} products", ours, theirs)


def rouge(pairs: list[tuple[str, str]]) -> None:
    scorer = RougeScorer(list(ROUGE_KINDS), use_stemmer=True)
    theirs = seconds(lambda: [scorer.score(reference, candidate) for candidate, reference in pairs])
    lines = json_lines(pairs)
    ours = seconds(lambda: run("examples/rouge", stdin=lines), repeats=5)
    compare("ROUGE", "rouge-score", f"{len(pairs):,} pairs", ours, theirs)


def one_entity(reviews: list[Json], repeats: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path, memory = Path(folder, "reviews.jsonl"), Path(folder, "memory")
        path.write_bytes(json_lines([{"id": "one", "reviews": reviews}]))
        command: list[str | Path] = [
            "time",
            "-f",
            "%M",
            "-o",
            memory,
            RELEASE / "subsumm",
            "summarize",
            path,
        ]
        taken = seconds(lambda: subprocess.check_output(command), repeats)
        peak = int(memory.read_text()) // 1024
    print(f"one entity of {len(reviews):,} reviews: {taken * 1000:,.0f} ms, {peak} MB")
    return taken


def main() -> None:
    products, pairs = entities("amasum/test.jsonl.zst"), real_pairs(PAIRS)
    reviews = [review for product in products for review in product["reviews"]]
    one_entity(reviews[:100], repeats=21)
    small, large = one_entity(reviews[:10_000], repeats=3), one_entity(reviews[:100_000], repeats=1)
    print(f"ten times the reviews take {large / small:.1f} times as long")

    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("On one core:")
    summarizers(products[:PRODUCTS])
    rouge(pairs)


if __name__ == "__main__":
    main()

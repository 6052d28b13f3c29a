"""Runs the release build on the public corpora, for the checks and the peer benchmarks."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import zstandard

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("SUBSUMM_DATA", ROOT / "corpora"))
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
ROUGE_KINDS = {
    "rouge1": "rouge1",
    "rouge2": "rouge2",
    "rougeL": "rouge_l",
    "rougeLsum": "rouge_lsum",
}

Json = dict[str, Any]


def entities(name: str) -> list[Json]:
    opener: Any = zstandard.open if name.endswith(".zst") else open
    with opener(DATA / name, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def json_lines(values: list[Any]) -> bytes:
    return "".join(json.dumps(value) + "\n" for value in values).encode()


def run(program: str, *args: str | Path, stdin: bytes = b"", threads: int = 0) -> bytes:
    """The standard output of a release binary. No `threads` means all cores."""
    env = os.environ | {"RAYON_NUM_THREADS": str(threads)}
    done = subprocess.run([RELEASE / program, *args], input=stdin, env=env, capture_output=True)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.decode())
    return done.stdout


def subsumm(*args: str | Path, stdin: bytes = b"") -> list[Json]:
    output = run("subsumm", *args, "--format", "jsonl", stdin=stdin)
    return [json.loads(line) for line in output.splitlines()]


def real_pairs(count: int) -> list[tuple[str, str]]:
    """Each AmaSum test reference beside a LexRank summary, then beside one of the reviews."""
    name = "amasum/test.jsonl.zst"
    summaries = subsumm("summarize", DATA / name, "--method", "lexrank", "--words", "40")
    pairs = [
        (candidate, reference)
        for entity, summary in zip(entities(name), summaries, strict=True)
        for at, (section, references) in enumerate(entity["references"].items())
        for candidate in (
            "\n".join(point["text"] for point in summary[section]),
            entity["reviews"][at]["text"].replace(". ", ".\n"),
        )
        for reference in references
    ]
    assert len(pairs) >= count
    return pairs[:count]

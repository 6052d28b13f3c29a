"""The text that the model learns from, split into clauses by the library's own splitter."""

import csv
import io
import json
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

import zstandard

from generate import written_reviews

LONGEST_CLAUSE = 24
ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Clause:
    text: str
    tokens: tuple[str, ...]


def split(texts: list[str]) -> list[Clause]:
    """The distinct clauses of `texts`, shuffled."""
    command = ["cargo", "run", "-q", "--release", "-p", "subsumm-core", "--example", "clauses"]
    lines = "".join(json.dumps(text) + "\n" for text in texts)
    output = subprocess.check_output(command, input=lines.encode(), cwd=ROOT)
    clauses = {
        tuple(tokens): Clause(text, tuple(tokens))
        for line in output.splitlines()
        for text, tokens in json.loads(line)
        if len(tokens) <= LONGEST_CLAUSE
    }
    shuffled = list(clauses.values())
    random.Random(0).shuffle(shuffled)
    return shuffled


def open_zst(path: Path) -> io.StringIO:
    with zstandard.open(path, "rt", encoding="utf-8", newline="") as file:
        return io.StringIO(file.read(), newline="")


def labelled(data: Path, name: str) -> list[dict[str, str]]:
    return [json.loads(line) for line in open_zst(data / "sentiment" / f"{name}.jsonl.zst")]


def opinion_words(data: Path, side: str) -> list[str]:
    lines = (data / "sentiment/opinion_lexicon" / f"{side}-words.txt").read_text().splitlines()
    return [word for word in lines if word.isalpha() and word.isascii()]


def finished(text: str) -> str:
    """Generated text without its last sentence, if the writer was stopped in the middle of it."""
    end = max(text.rfind(mark) for mark in ".!?\n,")
    return text[: end + 1]


def load(data: Path, cache: Path) -> dict[str, list[Clause]]:
    """The clauses of each source. All are CC BY or CC0, or written by an Apache-2.0 model."""

    def texts(*names: str) -> list[str]:
        return [row["text"] for name in names for row in labelled(data, name)]

    clothing = list(csv.DictReader(open_zst(data / "exports/clothing.csv.zst")))
    return {
        "written": split([finished(text) for text in written_reviews(cache)]),
        "clothing": split([row[key] for row in clothing for key in ("Title", "Review Text")]),
        "gadgets": split(texts("pros-cons")),
        "mixed": split(texts("uci-sentences")),
        "films": split(texts("sentence-polarity", "subjectivity", "pl04")),
    }

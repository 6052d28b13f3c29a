"""Public reviews under permissive licences, split into clauses by the library's own splitter."""

import csv
import hashlib
import io
import json
import subprocess
from pathlib import Path
from typing import Any

import zstandard

ROOT = Path(__file__).parent.parent


def unpacked(path: Path) -> io.StringIO:
    with zstandard.open(path, "rt", encoding="utf-8", newline="") as file:
        return io.StringIO(file.read(), newline="")


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in unpacked(path)]


def split(texts: list[str]) -> list[list[str]]:
    """The clauses of each text."""
    command = ["cargo", "run", "-q", "--release", "-p", "subsumm-core", "--example", "clauses"]
    lines = "".join(json.dumps(text) + "\n" for text in texts)
    output = subprocess.check_output(command, input=lines.encode(), cwd=ROOT)
    return [[text for text, _ in json.loads(line)] for line in output.splitlines()]


def key(text: str) -> str:
    """Stands for a text in `data/labelled`, which may not hold the text itself."""
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def reviews(data: Path) -> list[dict[str, Any]]:
    """Each review's `domain`, `text` and `clauses`, with whatever labels its corpus has."""
    found = []
    for name in ["roast", "dmaste", "mams", "cebab", "banking77"]:
        found += [
            {"domain": name, "corpus": name} | row
            for row in rows(data / f"opinions/train/{name}.jsonl.zst")
        ]
    found = [review for review in found if review["domain"] != "phones_hindi"]
    for name in ["pros-cons", "uci-sentences"]:
        found += [
            {"domain": name, "corpus": name} | row
            for row in rows(data / f"sentiment/{name}.jsonl.zst")
        ]
    for row in csv.DictReader(unpacked(data / "exports/clothing.csv.zst")):
        text = f"{row['Title']}\n{row['Review Text']}".strip()
        found.append(
            {
                "domain": "clothing",
                "corpus": "clothing",
                "text": text,
                "stars": float(row["Rating"]),
            }
        )
    for review, clauses in zip(found, split([review["text"] for review in found]), strict=True):
        review["clauses"] = clauses
    return [review for review in found if review["clauses"]]

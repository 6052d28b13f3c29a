"""Large input in bounded memory, and input past a limit refused under a cap on memory."""

import csv
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import zstandard

from harness import DATA, RELEASE, entities, json_lines

MEGABYTE = 1 << 20
# A child's peak starts at its parent's, and pytest has held models. So a small one starts it.
METER = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""


def peak_megabytes(*args: str | Path, cap: int = 0) -> tuple[float, int, str]:
    """The peak memory, exit status and messages of the command."""
    limit = ["prlimit", f"--data={cap * MEGABYTE}"] if cap else []
    command: list[str | Path] = [sys.executable, "-c", METER, *limit, RELEASE / "subsumm", *args]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    return int(process.stdout) / 1024, process.returncode, process.stderr


def million_rows(path: Path) -> None:
    """The clothing reviews over and over, dealt at random among 10,000 products."""
    with zstandard.open(
        DATA / "exports/clothing.csv.zst", "rt", encoding="utf-8", newline=""
    ) as file:
        header, *rows = csv.reader(file)
    rng = random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows([at, rng.randrange(10_000), *rng.choice(rows)[2:]] for at in range(10**6))


def test_a_million_unsorted_rows_stay_under_a_gigabyte(tmp_path: Path) -> None:
    million_rows(table := tmp_path / "million.csv")
    peak, status, _ = peak_megabytes(
        "summarize", table, "--by", "Clothing ID", "--method", "lexrank"
    )
    table.unlink()
    assert status == 0 and peak < 1000


def test_key_points_take_little_memory_for_each_review(tmp_path: Path) -> None:
    """100,000 reviews may take 1.5 GB. A fifth get a fifth of that, and the model's share."""
    reviews = [
        review for product in entities("amasum/valid.jsonl.zst") for review in product["reviews"]
    ]
    (path := tmp_path / "reviews.jsonl").write_bytes(json_lines(reviews[:20_000]))
    peak, status, messages = peak_megabytes("summarize", path)
    assert status == 0 and peak < 400
    assert "read 10000 of" in messages


def write_too_much(path: Path) -> None:
    if path.suffix == ".xlsx":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("xl/sharedStrings.xml", b" " * 100 * MEGABYTE)
        return
    content = {
        "review.txt": b"word " * MEGABYTE,
        "quote.csv": b'rating,text\n5,"' + b"word\n" * 4 * MEGABYTE,
        "rows.csv": b"rating,text\n" + b"5,ok\n" * 3_000_000,
        "deep.json": b'{"a":' * MEGABYTE,
        "wide.json": b'{"reviews": [' + b"0," * 6_000_000,
        "blank.zst": zstandard.compress(b"\n" * 100 * MEGABYTE),
    }
    path.write_bytes(content[path.name])


TOO_MUCH = ["review.txt", "quote.csv", "rows.csv", "deep.json", "wide.json", "blank.zst", "a.xlsx"]


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused_under_a_cap(tmp_path: Path, name: str) -> None:
    write_too_much(tmp_path / name)
    _, status, messages = peak_megabytes("summarize", tmp_path / name, cap=1500)
    assert status == 1 and "expected at most" in messages

"""Times every command on a tiny, a usual and a tenfold input, with start-up, on all cores."""

import csv
import statistics
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet

from harness import DATA, ROOT, Json, entities, json_lines, run

SIZES = (10, 1000, 10_000)
SUMMARIZER = f"--method subsumm --model {ROOT}/subsumm-checkpoints/model"
CONDENSER = f"--method neural --model {ROOT}/subsumm-complaints-checkpoints/model"
# Each with how many times smaller than SIZES its usual and tenfold inputs are.
COMMANDS = {
    "summarize reviews.csv": 1,
    "summarize reviews.jsonl": 1,
    "summarize reviews.xlsx": 1,
    "summarize reviews.parquet": 1,
    "summarize reviews.csv --by product": 1,
    "summarize reviews.csv --format html": 1,
    "summarize reviews.csv --method lexrank": 1,
    "summarize reviews.csv --method textrank": 1,
    "summarize reviews.csv --method wgra": 1,
    f"summarize reviews.csv {SUMMARIZER}": 1,
    "summarize chinese.jsonl --multilingual": 1,
    "evaluate products.jsonl": 1,
    "classify train reviews.csv -o stars.model": 1,
    "classify predict reviews.csv --model stars.model": 1,
    "classify cross-validate reviews.csv --folds 2": 1,
    "complaints reports.jsonl": 2,
    "complaints reports.jsonl --hot-spots": 2,
    f"complaints reports.jsonl {CONDENSER}": 20,
}


def write_inputs(folder: Path, size: int, products: list[Json]) -> None:
    rows = [
        {
            "product": product["id"],
            "rating": 5 if review["rating"] > 3 else 1,
            "text": review["text"],
        }
        for product in products
        for review in product["reviews"]
    ]
    # Both classes, even in ten rows.
    rows = [row | {"rating": 1} if at < 4 else row for at, row in enumerate(rows[:size])]
    rows = [row | {"date": f"2024-{at % 12 + 1:02}-01"} for at, row in enumerate(rows)]
    table: list[Sequence[object]] = [list(rows[0]), *(list(row.values()) for row in rows)]
    with open(folder / "reviews.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(table)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for cells in table:
        sheet.append([" ".join(filter(str.isprintable, str(cell).split())) for cell in cells])
    book.save(folder / "reviews.xlsx")
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), folder / "reviews.parquet")
    with open(DATA / "exports/takeaway-zh.csv", encoding="utf-8-sig", newline="") as file:
        chinese = list(csv.DictReader(file))[:size]
    some = [own | {"reviews": own["reviews"][:size]} for own in products[: max(size // 100, 1)]]
    for name, values in {"reviews": rows, "chinese": chinese, "products": some}.items():
        (folder / f"{name}.jsonl").write_bytes(json_lines(values))


def seconds(folder: Path, command: str) -> float:
    """The median of three, or one run that takes over a second."""
    args = [folder / word if "." in word and "/" not in word else word for word in command.split()]
    times: list[float] = []
    while len(times) < 3 and sum(times) < 1:
        start = time.perf_counter()
        run("subsumm", *args)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    products, reports = entities("amasum/valid.jsonl.zst"), entities("complaints/train.jsonl.zst")
    times: dict[str, list[float]] = {command: [] for command in COMMANDS}
    for size in SIZES:
        with tempfile.TemporaryDirectory() as name:
            write_inputs(folder := Path(name), size, products)
            for command, smaller in COMMANDS.items():
                some = reports[: max(size // smaller, SIZES[0])]
                (folder / "reports.jsonl").write_bytes(json_lines(some))
                times[command].append(seconds(folder, command))
    for command, own in times.items():
        print(
            f"| `{command.split(' --model')[0]}` |", " | ".join(f"{time:.2f}" for time in own), "|"
        )


if __name__ == "__main__":
    main()

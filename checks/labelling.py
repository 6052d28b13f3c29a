"""Draws summaries for a reader to label by `rubric.md`, and counts the reader's labels."""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

from harness import Json, entities, json_lines, subsumm

PRODUCTS = 40
POINTS_PER_SIDE = 100
EXCERPTS = 8


def draw(corpus: str, seed: int, options: list[str]) -> None:
    """Prints the sheet. The first points drawn are pros, and the rest cons.

    `options` go to `subsumm summarize`.
    """
    rng = random.Random(seed)
    products = rng.sample(entities(corpus), PRODUCTS)
    summaries = subsumm("summarize", "-", *options, stdin=json_lines(list(products)))
    drawn = [
        point
        for side in ("pros", "cons")
        for point in rng.sample(
            [p for summary in summaries for p in summary[side]], POINTS_PER_SIDE
        )
    ]
    for number, point in enumerate(drawn, 1):
        point["id"] = f"P{number}"
    for number, (product, summary) in enumerate(zip(products, summaries, strict=True), 1):
        stars = Counter(review["rating"] for review in product["reviews"])
        print(f"\n## {product.get('name', '')[:100]}")
        print("Ratings:", ", ".join(f"{n} stars: {stars[n]}" for n in range(5, 0, -1)))
        for review in rng.sample(product["reviews"], EXCERPTS):
            print(f"> ({review['rating']}) {review['text'][:200]}")
        print(f"[V{number}]", *(point["text"] for point in summary["verdict"]))
        for side in ("pros", "cons"):
            print(side)
            for point in summary[side]:
                show(point)


def show(point: Json) -> None:
    label = f"[{point['id']}] " if "id" in point else ""
    print(f"- {label}{point['text']} ({point['support']} reviews)")
    for evidence in point["evidence"] if label else []:
        print(f"    quote: {evidence['quote']!r}")


def count(path: Path) -> None:
    labels = [json.loads(line) for line in path.read_text().splitlines()]
    points = sorted(
        (row for row in labels if row["id"][0] == "P"), key=lambda row: int(row["id"][1:])
    )
    verdicts = [row for row in labels if row["id"][0] == "V"]
    assert (len(points), len(verdicts)) == (2 * POINTS_PER_SIDE, PRODUCTS)
    for name, values in {
        "pros with the right polarity": [row["polarity"] for row in points[:POINTS_PER_SIDE]],
        "cons with the right polarity": [row["polarity"] for row in points[POINTS_PER_SIDE:]],
        "points that are specific": [row["specific"] for row in points],
        "points supported by their quotes": [row["supported"] for row in points],
        "quotes that back their point": [backs for row in points for backs in row["quotes"]],
        "verdicts that are fair and fluent": [row["fair"] and row["fluent"] for row in verdicts],
        "points that repeat another": [row["repeats"] for row in points],
    }.items():
        print(f"{name}: {sum(values)} of {len(values)}, {sum(values) / len(values):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, dest="command")
    drawing = commands.add_parser("draw")
    drawing.add_argument("corpus")
    drawing.add_argument("--seed", type=int, default=0)
    commands.add_parser("count").add_argument("labels", type=Path)
    args, options = parser.parse_known_args()
    if args.command == "draw":
        draw(args.corpus, args.seed, options)
    else:
        count(args.labels)


if __name__ == "__main__":
    main()

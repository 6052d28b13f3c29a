"""The complaint method on English reviews: it learns from AmaSum's review titles, and an entity's
summary is the lines of its reviews. It is scored beside LexRank and key points.

    python checks/english.py MODEL_FOLDER
"""

import random
import sys
from pathlib import Path

from harness import DATA, entities, json_lines, run, subsumm

REVIEWS = 6000
SETTINGS = {
    "encoder": "google-bert/bert-base-uncased",
    "recognizer": "dslim/bert-base-NER",
    "length": 96,
    "decoding.shortest": 7,
    "summarizer.epochs": 2,
    "corrector.epochs": 4,
}


def train(model: Path) -> None:
    """Titles such as "Five Stars", and those that a shop cut from the text, teach nothing."""
    titled = [
        {"title": review["title"], "text": review["text"]}
        for entity in entities("amasum/train-0.jsonl.zst")
        for review in entity["reviews"]
        if len(review["title"].split()) > 2 and not review["title"].endswith("...")
    ]
    options = [f"--set=complaints.{key}={value}" for key, value in SETTINGS.items()]
    reviews = json_lines(random.Random(0).sample(titled, REVIEWS))
    run("subsumm", "train", "complaints", "-", "-o", model, *options, stdin=reviews)


def score(model: Path, name: str) -> None:
    products, saved = entities(name), model / "predictions.jsonl"
    texts = [{"text": review["text"]} for product in products for review in product["reviews"]]
    neural = ["--method", "neural", "--model", str(model)]
    lines = iter(subsumm("complaints", "-", *neural, stdin=json_lines(texts)))
    verdicts = [[{"text": next(lines)["summary"]} for _ in own["reviews"]] for own in products]
    pairs = zip(products, verdicts, strict=True)
    saved.write_bytes(json_lines([{"id": own["id"], "verdict": lines} for own, lines in pairs]))
    for method, options in {
        "five steps": ["--predictions", str(saved)],
        "LexRank": ["--method", "lexrank", "--words", "35"],
        "key points": [],
    }.items():
        [row] = subsumm("evaluate", DATA / name, "--joined", *options)
        means = (f"{100 * row[kind]['mean']:.1f}" for kind in ("rouge1", "rouge2", "rouge_lsum"))
        print(f"{name}, {method}: {' / '.join(means)} in {row['words']:.0f} words")


if __name__ == "__main__":
    train(folder := Path(sys.argv[1]))
    for corpus in ("yelp", "amazon"):
        score(folder, f"summaries/{corpus}-test.jsonl")

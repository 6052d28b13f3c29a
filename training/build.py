"""Rebuilds the weights of the embedded reader, and the adapter of the multilingual one."""

import argparse
import random
from pathlib import Path

import torch

import blocks
import context
import corpora
import labels
import lessons
import multilingual
from batches import all_clauses
from export import export
from fit import fit
from lessons import Business, Review
from network import Encoder, Heads, vocabulary

HELD_OUT = 0.1


def hold_out(businesses: list[Business]) -> list[Review]:
    """Takes some reviews out of each business."""
    held = []
    for business in businesses:
        reviews = [review for review in business.reviews if review.clauses]
        random.Random(0).shuffle(reviews)
        count = round(len(reviews) * HELD_OUT)
        held += reviews[:count]
        business.reviews = reviews[count:]
    return held


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--cache", type=Path, default=corpora.ROOT / "target/training")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument(
        "--layers", type=int, nargs="+", default=[0, 1, 2, 3], help="which of MiniLM's to keep"
    )
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)

    reviews = corpora.reviews(options.data)
    written = [lessons.read(path) for path in sorted((lessons.DATA / "written").glob("*.txt"))]
    businesses = written + labels.labelled(reviews)
    clauses = [clause for business in businesses for clause in all_clauses(business)]
    statements = [own.text for business in written for own in business.statements.values()]
    taught = sorted(
        {*statements, *(text for clause in clauses for text in [clause.text, *(clause.says or [])])}
    )
    public = sorted({text for review in reviews for text in review["clauses"]})
    words = vocabulary(taught + public, 20_000)
    judged, implied, held = (
        blocks.read(taught + public),
        labels.implied(options.data, reviews),
        hold_out(businesses),
    )

    encoder, heads = Encoder(words, options.layers), Heads()
    fit(encoder, heads, businesses, implied, judged, options.epochs, options.cache / "reader.pt")
    export(encoder, heads, context.fit(encoder, heads, held), businesses)

    names = sorted({name for clause in clauses for name in clause.topics or []})
    english = [
        *random.Random(0).sample(taught, 40_000),
        *names,
        *lessons.IS_NAME,
        *(own.text for own in implied[::8]),
    ]
    multilingual.teach(encoder, heads, english, options.cache / "multilingual.pt")


if __name__ == "__main__":
    main()

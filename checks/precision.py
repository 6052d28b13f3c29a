"""Prints what int8 costs in ROUGE-1 against f32: `precision.py [MODEL [PRODUCTS]]`."""

import statistics
import sys

from rouge_score.rouge_scorer import RougeScorer

from harness import entities, run


def main(model: str = "facebook/bart-large-cnn", count: str = "120") -> None:
    products = entities("amasum/test.jsonl.zst")[: int(count)]
    texts = [" ".join(review["text"] for review in product["reviews"][:10]) for product in products]
    lines = "".join(" ".join(text.split()) + "\n" for text in texts).encode()
    references = [" ".join(one[0] for one in p["references"].values() if one) for p in products]
    scorer, scores = RougeScorer(["rouge1"], use_stemmer=True), {}
    for precision in ("f32", "int8"):
        options = ("--precision", precision, "--tokens", "56")
        written = run("examples/generate", model, *options, stdin=lines).splitlines()
        scores[precision] = [
            100 * scorer.score(reference, text.decode())["rouge1"].fmeasure
            for reference, text in zip(references, written, strict=True)
        ]
        print(f"{precision}: {statistics.mean(scores[precision]):.2f}", flush=True)
    changes = [int8 - f32 for f32, int8 in zip(*scores.values(), strict=True)]
    margin = 1.96 * statistics.stdev(changes) / len(changes) ** 0.5
    print(f"int8 - f32: {statistics.mean(changes):+.2f} ± {margin:.2f} on {len(changes)} products")


if __name__ == "__main__":
    main(*sys.argv[1:])

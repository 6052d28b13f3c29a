"""Scores backing and requests against people's labels. Tune on the `tuned` halves alone."""

import json
import sys
import tempfile
from pathlib import Path

from sklearn.metrics import f1_score

from harness import entities, json_lines, run, subsumm

TUNED_GROUPS = {"hotel-0", "restaurant-4", "pc-2"}


def backing(is_tuned: bool) -> float:
    """Each of a business's key points is a review, and is also checked as a statement."""
    pairs = [
        row
        for row in entities("opinions/backing.jsonl.zst")
        if (row["group"] in TUNED_GROUPS) == is_tuned
    ]
    found = set()
    for group in {row["group"] for row in pairs}:
        texts = sorted(
            {row[key] for row in pairs if row["group"] == group for key in ("text", "point")}
        )
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "reviews.jsonl")).write_bytes(
                json_lines([{"text": text} for text in texts])
            )
            lines = run("examples/back", path, *texts).decode().splitlines()
        for point, line in zip(texts, lines, strict=True):
            found |= {(group, texts[at], point) for at in json.loads(line.rsplit("\t", 1)[1])}
    return float(
        f1_score(
            [row["backs"] for row in pairs],
            [(row["group"], row["text"], row["point"]) in found for row in pairs],
        )
    )


def requests(is_tuned: bool) -> float:
    """Each sentence is an entity of one review, and a request if its summary has one."""
    rows = entities("opinions/requests.jsonl.zst")[0 if is_tuned else 1 :: 2]
    inputs = [{"id": str(at), "reviews": [{"text": row["text"]}]} for at, row in enumerate(rows)]
    summaries = subsumm("summarize", "-", stdin=json_lines(inputs))
    return float(
        f1_score(
            [row["label"] == "feature request" for row in rows],
            [bool(own["requests"]) for own in summaries],
        )
    )


if __name__ == "__main__":
    is_tuned = {"tuned": True, "untuned": False}[sys.argv[1]]
    print(f"backing {backing(is_tuned):.3f}, requests {requests(is_tuned):.3f}")

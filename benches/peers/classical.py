"""Times the classifiers beside scikit-learn, and the largest graphs, on one core."""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from harness import DATA, RELEASE, entities, json_lines
from race import WORK, Command, measure, race, report

IMDB = ["sentiment/imdb-train.jsonl.zst", "sentiment/imdb-test.jsonl.zst"]
SENTENCES, ROUNDS = 20_000, 3


def scikit_learn() -> None:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.pipeline import make_pipeline

    (texts, labels), (new_texts, answers) = (
        [[row[key] for row in rows] for key in ("text", "label")] for rows in map(entities, IMDB)
    )
    start = time.perf_counter()
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), MultinomialNB())
    predictions = model.fit(texts, labels).predict(new_texts)
    print(f"seconds\t{time.perf_counter() - start}\naccuracy\t{(predictions == answers).mean()}")


def large_graphs() -> None:
    """Whole commands. All reviews are positive, so two of the three graphs have every sentence."""
    reviews = (review for own in entities("amasum/test.jsonl.zst") for review in own["reviews"])
    parts = (part for review in reviews for part in review["text"].split(". "))
    plain = (part for part in parts if len(part.split()) > 5 and not set(part) & set(".!?\n"))
    rows = [{"text": text, "rating": 5} for text in list(dict.fromkeys(plain))[:SENTENCES]]
    with tempfile.TemporaryDirectory() as folder:
        path, output = Path(folder, "reviews.jsonl"), Path(folder, "summary.json")
        path.write_bytes(json_lines(rows))
        for method in ("wgra", "lexrank", "textrank"):
            options = ["--method", method, "--format", "jsonl", "-o", str(output)]
            start = time.perf_counter()
            peak = measure([RELEASE / "subsumm", "summarize", path, *options], {})["MB"]
            taken, used = time.perf_counter() - start, json.loads(output.read_text())["reviews"]
            print(f"{method} on {used:,} sentences: {taken:.1f} s, {peak:.0f} MB")


def main() -> None:
    WORK.mkdir(exist_ok=True)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    files = [DATA / name for name in IMDB]
    contestants: dict[str, Command] = {
        algorithm: [RELEASE / "examples/classify_timings", algorithm, *files]
        for algorithm in ("naive-bayes", "nbsvm")
    }
    contestants["scikit-learn"] = [sys.executable, __file__, "scikit-learn"]
    report("IMDB from raw text, on one core", race(contestants, {}, ROUNDS))
    large_graphs()


if __name__ == "__main__":
    scikit_learn() if sys.argv[1:] else main()

"""Writes scikit-learn's Naive Bayes probabilities on seeded texts, for `tests/classify.rs`."""

import itertools
import json
import random

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline

from harness import ROOT, Json

GRAMS = {"Unigrams": (1, 1), "Bigrams": (2, 2), "Both": (1, 2)}
WEIGHTINGS: dict[str, Json] = {
    "Presence": {"binary": True, "use_idf": False, "norm": None},
    "Counts": {"use_idf": False, "norm": None},
    "TfIdf": {},
}


def fit(reviews: list[Json], grams: str, weighting: str, **options: object) -> Pipeline:
    vectorizer = TfidfVectorizer(ngram_range=GRAMS[grams], **WEIGHTINGS[weighting], **options)
    texts, labels = ([review[key] for review in reviews] for key in ("text", "label"))
    return make_pipeline(vectorizer, MultinomialNB()).fit(texts, labels)


def review(seed: int) -> Json:
    draw = random.Random(seed)
    label = draw.choice([0, 0, 1, 2])
    words = (f"w{int(draw.expovariate(0.15)) + label}" for _ in range(draw.randint(1, 14)))
    return {"text": " ".join(words), "label": "abc"[label]}


def main() -> None:
    train, test = [review(at) for at in range(60)], [review(at) for at in range(60, 66)]
    cases = []
    for grams, weighting, stop in itertools.product(GRAMS, WEIGHTINGS, (None, ["w1", "w3"])):
        model = fit(train, grams, weighting, stop_words=stop)
        features = {"grams": grams, "weighting": weighting, "stems": False, "stop_words": stop}
        cases.append(
            (features, model.predict_proba([own["text"] for own in test]).round(7).tolist())
        )
    text = json.dumps({"train": train, "test": test, "cases": cases})
    (ROOT / "subsumm-classical/tests/scikit-learn.json").write_text(text + "\n")


if __name__ == "__main__":
    main()

"""The classifiers and the graph rankers on the public corpora."""

import re
from pathlib import Path
from statistics import fmean

import pytest

from classify_references import fit
from harness import DATA, entities, json_lines, run, subsumm

IMDB = ["imdb-train", "imdb-test"]


@pytest.mark.parametrize(
    ("names", "shuffles", "least"), [(["pl04"], 5, 89), (IMDB, 1, 91), (["subjectivity"], 5, 92.5)]
)
def test_the_default_beats_the_paper(names: list[str], shuffles: int, least: float) -> None:
    files = [DATA / f"sentiment/{name}.jsonl.zst" for name in names]
    runs = (subsumm("classify", "cross-validate", *files, f"--seed={at}") for at in range(shuffles))
    assert 100 * fmean(own[0]["accuracy"] for own in runs) >= least


@pytest.mark.parametrize(("option", "weighting"), [("counts", "Counts"), ("tf-idf", "TfIdf")])
def test_predictions_equal_scikit_learn(option: str, weighting: str, tmp_path: Path) -> None:
    """Texts of plain words give both sides the same features."""
    reviews = entities("sentiment/pl04.jsonl.zst")
    for review in reviews:
        review["text"] = " ".join(re.findall(r"[a-z]{2,}", review["text"]))
    train, test, model = reviews[::2], reviews[1::2], tmp_path / "model"
    options = ["--algorithm", "naive-bayes", "--weighting", option]
    run("subsumm", "classify", "train", "-", "-o", model, *options, stdin=json_lines(train))
    ours = subsumm("classify", "predict", "-", "--model", model, stdin=json_lines(test))
    theirs, texts = fit(train, "Both", weighting), [review["text"] for review in test]
    assert [own["label"] for own in ours] == list(theirs.predict(texts))
    expected = list(theirs.predict_proba(texts).max(axis=1))
    assert [own["probability"] for own in ours] == pytest.approx(expected, abs=1e-3)

"""Topics, backing and requests against people's labels, just under docs/quality.md's figures."""

import json
import random

import pytest

import claims
from harness import DATA, Json, entities, json_lines, run, subsumm

TOPICS = DATA / "opinions/topics-test.jsonl.zst"


def test_topics_agree_with_labels() -> None:
    [scores] = subsumm("evaluate", TOPICS)
    assert scores["f1"] >= 0.62 and scores["count"] <= 0.27
    # One of the fourteen largest complaints may fall either way with the processor's rounding.
    assert scores["top"] >= 0.78


def test_named_topics_agree_with_labels() -> None:
    [scores] = subsumm("evaluate", TOPICS, "--named")
    assert scores["f1"] >= 0.62


def test_topics_in_other_languages_agree_with_labels() -> None:
    path = DATA / "opinions/topics-multilingual-test.jsonl.zst"
    [scores] = subsumm("evaluate", path, "--multilingual")
    assert scores["f1"] >= 0.51


def test_backing_and_requests_agree_with_labels() -> None:
    assert claims.backing(is_tuned=False) >= 0.47
    assert claims.requests(is_tuned=False) >= 0.59


def counts(summary: Json) -> list[object]:
    sections = ["verdict", "pros", "cons", "requests", "alerts"]
    points: list[object] = [
        (point["text"], point["support"]) for own in sections for point in summary[own]
    ]
    return points + [
        (own["name"], len(own["praise"]), len(own["complaints"])) for own in summary["topics"]
    ]


@pytest.mark.parametrize("threads", [1, 7])
def test_shuffled_rows_give_the_same_counts_on_any_threads(threads: int) -> None:
    entity = entities("opinions/topics-dev.jsonl.zst")[1]
    [expected] = subsumm("summarize", "-", stdin=json_lines([entity]))
    random.Random(threads).shuffle(entity["reviews"])
    output = run(
        "subsumm",
        "summarize",
        "-",
        "--format",
        "jsonl",
        stdin=json_lines([entity]),
        threads=threads,
    )
    assert counts(json.loads(output)) == counts(expected)

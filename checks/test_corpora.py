"""The command on real corpora, against independent references and published figures."""

import csv
import json
from pathlib import Path

import pytest
from rouge_score.rouge_scorer import RougeScorer

from harness import DATA, ROUGE_KINDS, Json, entities, json_lines, real_pairs, run, subsumm

AMASUM = "amasum/test.jsonl.zst"
SECTIONS = ["verdict", "pros", "cons", "requests", "alerts"]


def test_rouge_equals_rouge_score() -> None:
    pairs = real_pairs(10_000)
    scorer = RougeScorer(list(ROUGE_KINDS), use_stemmer=True)
    lines = run("examples/rouge", stdin=json_lines(pairs)).splitlines()
    for (candidate, reference), line in zip(pairs, lines, strict=True):
        ours = json.loads(line)
        for kind, expected in scorer.score(reference, candidate).items():
            assert tuple(ours[ROUGE_KINDS[kind]].values()) == pytest.approx(expected, abs=1e-9)


@pytest.fixture(scope="module")
def products() -> list[tuple[Json, Json]]:
    """The first 500 test products, each with its summary."""
    some = entities(AMASUM)[:500]
    return list(zip(some, subsumm("summarize", "-", stdin=json_lines(some)), strict=True))


def test_amasum_keeps_its_rouge(products: list[tuple[Json, Json]], tmp_path: Path) -> None:
    some, summaries = zip(*products, strict=True)
    (saved := tmp_path / "summaries.jsonl").write_bytes(json_lines(list(summaries)))
    rows = subsumm("evaluate", "-", "--predictions", saved, stdin=json_lines(list(some)))
    rouge1 = {row["section"]: row["rouge1"]["mean"] for row in rows}
    assert rouge1["pros"] > 0.128 and rouge1["cons"] > 0.10 and rouge1["verdict"] > 0.115


def test_every_quote_is_a_slice_of_a_backer(products: list[tuple[Json, Json]]) -> None:
    for entity, summary in products:
        assert summary["id"] == entity["id"]
        assert summary["reviews"] + summary["skipped"] == len(entity["reviews"])
        for point in (own for section in SECTIONS for own in summary[section]):
            assert point["support"] == len(point["backers"]) > 0
            for quote in point["evidence"]:
                assert quote["review"] in point["backers"]
                text = entity["reviews"][quote["review"]][quote.get("field", "text")]
                assert text.encode()[quote["start"] : quote["end"]].decode() == quote["quote"]


def test_any_thread_count_gives_the_same_bytes() -> None:
    some = json_lines(entities("amasum/valid.jsonl.zst")[:40])
    assert len({run("subsumm", "summarize", "-", stdin=some, threads=n) for n in (1, 2, 7)}) == 1


@pytest.mark.parametrize(
    "name",
    [
        "alexa.tsv",
        "airline.csv",
        "instruments.csv",
        "google-play.csv",
        "booking.csv",
        "flipkart.json",
        "doorbell.xlsx",
    ],
)
def test_an_english_export_needs_no_options(name: str) -> None:
    [summary] = subsumm("summarize", DATA / "exports" / name)
    assert summary["verdict"] and summary["pros"]
    assert summary["skipped"] < summary["reviews"] / 5


def test_a_chinese_export_is_refused_by_name() -> None:
    with pytest.raises(RuntimeError, match="Chinese.*--multilingual"):
        subsumm("summarize", DATA / "exports/takeaway-zh.csv")


def test_chinese_quotes_come_from_reviews_with_the_matching_label() -> None:
    with open(DATA / "exports/takeaway-zh.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    hidden = json_lines([{"text": row["review"]} for row in rows])
    [summary] = subsumm("summarize", "-", "--multilingual", stdin=hidden)
    matches = [
        rows[quote["review"]]["label"] == label
        for section, label in (("pros", "1"), ("cons", "0"))
        for point in summary[section]
        for quote in point["evidence"]
    ]
    print(f"{sum(matches)} of {len(matches)} quotes")
    assert len(matches) >= 24 and sum(matches) >= 0.82 * len(matches)

"""Complaint lines against the citizens' own titles."""

import re

import pytest

from complaints import unmasked
from harness import DATA, ROOT, json_lines, run, subsumm

TEST, MODEL = "complaints/test.jsonl.zst", ROOT / "subsumm-complaints-checkpoints/model"


def test_the_ready_model_and_the_embedded_method_reach_their_figures() -> None:
    output = run(
        "examples/complaint_scores", MODEL, DATA / TEST, DATA / "ner/peoples-daily-test.bio.zst"
    )
    rows = (line.split("\t") for line in output.decode().splitlines())
    scores = {name: [float(cell.split()[0]) for cell in cells] for name, *cells in rows}
    for name, least in {
        "embedded": [41, 32, 38],
        "five steps": [47, 36, 44],
        "entity F1": [85],
    }.items():
        assert all(ours >= bar for ours, bar in zip(scores[name], least, strict=True)), scores


@pytest.mark.parametrize("options", [[], ["--method", "neural", "--model", str(MODEL)]])
def test_names_and_numbers_are_the_reports_own(options: list[str]) -> None:
    reports = unmasked(TEST)[: 100 if options else None]
    lines = subsumm("complaints", "-", *options, stdin=json_lines(reports))
    for report, line in zip(reports, lines, strict=True):
        assert line["id"] == report["id"] and line["summary"] and "***" not in line["summary"]
        for entity in line["entities"]:
            assert (
                report["text"].encode()[entity["start"] : entity["end"]].decode() == entity["text"]
            )
        assert all(number in report["text"] for number in re.findall(r"[0-9]+", line["intention"]))

"""The neural models against `transformers`, on real weights and real reviews.

`SUBSUMM_INPUTS` sets how many inputs beam search is compared on. With `LIBTORCH` set, that back end
is compared too.
"""

import os
import subprocess
from pathlib import Path
from typing import Any

import pytest
import torch
import transformers as hf
from peft import PeftModel
from safetensors.torch import load_file

from harness import RELEASE, ROOT, entities, json_lines, run, subsumm
from references import TEXTS, write_logits, write_searches

INPUTS = int(os.environ.get("SUBSUMM_INPUTS", "3"))
LIBTORCH = ["--features", "subsumm-train/libtorch", "--config", "checks/libtorch.toml"]
FEATURES = LIBTORCH if "LIBTORCH" in os.environ else []


def cargo_test(name: str, **env: str | Path) -> None:
    command = ["cargo", "test", "--release", "--locked", "--workspace", "--test", "suite"]
    options = [*FEATURES, name, "--", "--ignored", "--nocapture"]
    settings = os.environ | {key: str(value) for key, value in env.items()}
    if "LIBTORCH" in settings:
        settings["LD_LIBRARY_PATH"] = f"{settings['LIBTORCH']}/lib"
    subprocess.run([*command, *options, "--test-threads=1"], cwd=ROOT, env=settings, check=True)


def review_texts(count: int) -> list[str]:
    """Ten reviews of a product in each."""
    products = entities("amasum/test.jsonl.zst")[:count]
    return [" ".join(review["text"] for review in product["reviews"][:10]) for product in products]


def test_real_models_agree_with_transformers(tmp_path: Path) -> None:
    english = [review["text"] for review in entities("amasum/test.jsonl.zst")[0]["reviews"][:8]]
    chinese = [report["text"] for report in entities("complaints/test.jsonl.zst")[:8]]
    models: list[tuple[str, Any, list[str]]] = [
        ("facebook/bart-base", hf.AutoModelForSeq2SeqLM, english),
        ("FacebookAI/roberta-base", hf.AutoModelForMaskedLM, english),
        ("google-bert/bert-base-chinese", hf.AutoModelForMaskedLM, chinese),
        ("facebook/bart-large-cnn", hf.AutoModelForSeq2SeqLM, []),
    ]
    for name, kind, texts in models:
        (folder := tmp_path / name.replace("/", "--")).mkdir()
        model, tokenizer = kind.from_pretrained(name), hf.AutoTokenizer.from_pretrained(name)
        if texts:
            write_logits(model, tokenizer, texts, folder)
        else:
            write_searches(model, tokenizer, review_texts(INPUTS), [{}], folder)
    cargo_test("real_models", SUBSUMM_REFERENCES=tmp_path)


def test_transformers_loads_what_we_save(tmp_path: Path) -> None:
    cargo_test("write_saved_models", SUBSUMM_SAVED=tmp_path)
    small = ROOT / "subsumm-models/tests/models"
    bart: Any = hf.AutoModelForSeq2SeqLM.from_pretrained(small / "bart")
    loaded: dict[str, Any] = {"adapter": PeftModel.from_pretrained(bart, tmp_path / "adapter")}
    for name in ("bart-lora", "bert-words", "roberta-stars"):
        kind = getattr(hf, hf.AutoConfig.from_pretrained(tmp_path / name).architectures[0])
        loaded[name], report = kind.from_pretrained(tmp_path / name, output_loading_info=True)
        assert not any(report.values()), report
    for name, model in loaded.items():
        original = "bart-lora" if name == "adapter" else name
        tokenizer = hf.AutoTokenizer.from_pretrained(tmp_path / original)
        write_logits(model, tokenizer, TEXTS, tmp_path)
        ours, theirs = (
            load_file(at / "expected.safetensors") for at in (tmp_path, small / original)
        )
        tolerance = 2e-2 if name == "adapter" else 1e-4  # adapters are saved in f16
        assert torch.allclose(ours["logits"], theirs["logits"], atol=tolerance), name


def test_a_model_downloads_once_and_then_works_offline(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    command = [str(RELEASE / "examples/generate"), "facebook/bart-base"]
    first = subprocess.run(command, input=b"The lid leaks.\n", capture_output=True, check=True)
    assert b"model.safetensors: " in first.stderr
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    again = run("examples/generate", "facebook/bart-base", stdin=b"The lid leaks.\n")
    assert first.stdout == again == b"The lid leaks.\n"


def test_the_ready_model_summarises_with_exact_quotes() -> None:
    products = entities("amasum/valid.jsonl.zst")[:2]
    model = ["--method", "subsumm", "--model", str(ROOT / "subsumm-checkpoints/model")]
    summaries = subsumm("summarize", "-", *model, stdin=json_lines(products))
    for product, summary in zip(products, summaries, strict=True):
        assert summary["pros"] and summary["cons"]
        for point in summary["pros"] + summary["cons"]:
            quote = point["evidence"][0]
            text = product["reviews"][quote["review"]][quote.get("field", "text")]
            assert text.encode()[quote["start"] : quote["end"]].decode() == quote["quote"]

"""Times the neural pipeline beside CTranslate2 and transformers, on the same tokens and threads."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any

from ctranslate2.converters import TransformersConverter
from huggingface_hub import snapshot_download
from tokenizers import Tokenizer
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer, set_seed

from harness import ROOT, Json, entities, run
from race import HERE, JOB, WORK, Timings, measure, ours, peer, race, report

PRODUCTS, TOKENS, ROUNDS = 8, 40, 3
BERT = "google-bert/bert-base-chinese"


def convert(bart: str) -> None:
    """A RoBERTa with a seeded five-way head, and CTranslate2's copies of the models."""
    name = "FacebookAI/roberta-base"
    set_seed(0)
    models: dict[str, Any] = {
        "roberta": AutoModelForSequenceClassification.from_pretrained(name, num_labels=5),
        "twelve": AutoModel.from_pretrained(name),
        # CTranslate2 cannot run BART's encoder alone. Half of RoBERTa has the same shapes.
        "six": AutoModel.from_pretrained(name, num_hidden_layers=6),
    }
    for folder, model in models.items():
        model.save_pretrained(WORK / folder)
        AutoTokenizer.from_pretrained(name).save_pretrained(WORK / folder)
    sources = {"sentiment": WORK / "twelve", "valuation": WORK / "six", "generator": bart}
    for stage, source in (sources | {"chinese": BERT}).items():
        TransformersConverter(str(source)).convert(str(WORK / stage), None, "int8", force=True)
    shutil.rmtree(WORK / "twelve")
    shutil.rmtree(WORK / "six")


def describe_job() -> Json:
    bart = snapshot_download("facebook/bart-base", allow_patterns=["*.json", "*.safetensors"])
    if not (WORK / "chinese").exists():
        convert(bart)
    tokenizer, products = Tokenizer.from_file(f"{bart}/tokenizer.json"), []
    for entity in entities("amasum/test.jsonl.zst"):
        reviews = [review["text"] for review in entity["reviews"]]
        picks = [reviews[at : at + 10] for at in (0, 10, 20)]
        fits = all(len(tokenizer.encode("<s>".join(pick))) <= 1024 for pick in picks)
        if len(reviews) >= 30 and fits and entity["references"]["pros"]:
            target = entity["references"]["pros"][0].replace("\n", " . ")
            texts = {"reviews": reviews, "rated": entity["reviews"]}
            products.append({**texts, "picks": picks, "target": target})
        if len(products) == PRODUCTS:
            break
    models = {"bart": bart, "roberta": str(WORK / "roberta"), "converted": str(WORK)}
    ready = str(ROOT / "subsumm-checkpoints/model")
    job: Json = {**models, "ready": ready, "tokens": TOKENS, "products": products}
    reports = [report["text"] for report in entities("complaints/test.jsonl.zst")[: 16 * PRODUCTS]]
    ids = AutoTokenizer.from_pretrained(BERT)(reports, truncation=True, max_length=258).input_ids
    job |= {"bert": BERT, "reports": [ids[at : at + 16] for at in range(0, len(ids), 16)]}
    JOB.write_text(json.dumps(job))
    return job


def report_products(job: Json, timings: Timings) -> None:
    """How much of each stage its int8 products would take at the rate of one large product."""
    tokenizer = Tokenizer.from_file(f"{job['bart']}/tokenizer.json")

    def tokens(texts: list[str]) -> float:
        return sum(map(len, tokenizer.encode_batch(texts))) / len(job["products"])

    reviews = [review for product in job["products"] for review in product["reviews"]]
    sources = ["<s>".join(pick) for product in job["products"] for pick in product["picks"]]
    square, vocabulary = 768**2, 50_265 * 768
    weights = {
        "sentiment": tokens(reviews) * (11 * 12 + 2) * square,
        "valuation": tokens(reviews) * 6 * 12 * square,
        "generation": tokens(sources) * 6 * 14 * square + 15 * TOKENS * (84 * square + vocabulary),
    }
    rate = measure(ours("products", "int8"), {})["rate"]
    print(
        f"{len(reviews) / PRODUCTS:.0f} reviews of {tokens(reviews):.0f} tokens in all a product;"
    )
    print(f"{tokens(sources) / 3:.0f} tokens a section; int8 products at {rate / 1e9:.0f} GOP/s")
    for stage, count in weights.items():
        least = 2 * count / rate
        print(f"  {stage}: {least:.3f} s of products, {least / timings[stage]:.0%} of its time")


def report_defaults(generation: float) -> None:
    timings = race({"ours": ours("summarize", "int8")}, {}, ROUNDS)["ours"]
    for kind in ("rated", "unrated"):
        share = f"{timings[kind] / generation:.2f} of CTranslate2's generation"
        print(f"The default pipeline on {kind} reviews: {timings[kind]:.3f} s, {share}")


def without_avx512() -> dict[str, str]:
    library = WORK / "hide_avx512.so"
    subprocess.check_call(["cc", "-O2", "-shared", "-fPIC", "-o", library, HERE / "hide_avx512.c"])
    return {"LD_PRELOAD": str(library), "ONEDNN_MAX_CPU_ISA": "AVX2"}


def first_token() -> float:
    start = time.perf_counter()
    run("examples/generate", "facebook/bart-base", "--tokens", "3", stdin=b"The lid leaks.\n")
    return time.perf_counter() - start


def main() -> None:
    job = describe_job()
    print(f"Seconds a product, on {len(os.sched_getaffinity(0))} threads")
    pair = {"SubSumm int8": ours("infer", "int8"), "CTranslate2 int8": peer("ctranslate2")}
    results = race(pair, {}, ROUNDS)
    exact = {"SubSumm f32": ours("infer", "f32"), "transformers f32": peer("transformers")}
    report("Inference", results | race(exact, {}, 1))
    report_products(job, results["SubSumm int8"])
    report_defaults(results["CTranslate2 int8"]["generation"])
    encoders = {
        "SubSumm int8": ours("encode", "int8"),
        "CTranslate2 int8": peer("ctranslate2_encoder"),
    }
    report("bert-base-chinese on 16 reports", race(encoders, {}, ROUNDS))
    trainers = {f"SubSumm {precision}": ours("train", precision) for precision in ("f32", "int8")}
    report("A LoRA step", race(trainers | {"PyTorch f32": peer("pytorch_training")}, {}, ROUNDS))
    print(f"A second start, to its first tokens: {[first_token() for _ in range(2)][1]:.2f} s")
    if {"avx512f", "cpuid_fault"} <= set(Path("/proc/cpuinfo").read_text().split()):
        report("Inference with AVX2 alone", race(pair, without_avx512(), 1))


if __name__ == "__main__":
    main()

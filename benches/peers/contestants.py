"""The peers' side of `neural.py`. Each runs in its own process, so that its memory is its own."""

import itertools
import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

Json = dict[str, Any]
THREADS = len(os.sched_getaffinity(0))
BEAMS = 5


def clock(stage: str, job: Json, *ways: Callable[[Json], object]) -> None:
    """Prints the seconds for a product, after one has warmed the caches, in the fastest way."""

    def seconds(run: Callable[[Json], object]) -> float:
        run(job["products"][0])
        start = time.perf_counter()
        for product in job["products"]:
            run(product)
        return (time.perf_counter() - start) / len(job["products"])

    print(f"{stage}\t{min(map(seconds, ways))}", flush=True)


def load_tokenizer(job: Json) -> Tokenizer:
    return Tokenizer.from_file(f"{job['bart']}/tokenizer.json")


def by_length(tokenizer: Tokenizer, product: Json, size: int) -> list[list[list[int]]]:
    """The reviews' tokens in batches of like length, which wastes least on padding."""
    ids = sorted((tokens.ids for tokens in tokenizer.encode_batch(product["reviews"])), key=len)
    return [ids[at : at + size] for at in range(0, len(ids), size)]


def joined(tokenizer: Tokenizer, product: Json) -> list[Any]:
    return list(tokenizer.encode_batch(["<s>".join(picks) for picks in product["picks"]]))


def ctranslate2(job: Json) -> None:
    import ctranslate2 as ct2

    tokenizer, folder = load_tokenizer(job), Path(job["converted"])
    options = {"compute_type": "int8", "intra_threads": THREADS}
    sentiment = ct2.Encoder(str(folder / "sentiment"), **options)
    valuation = ct2.Encoder(str(folder / "valuation"), **options)
    generator = ct2.Translator(str(folder / "generator"), **options)

    def encode(model: ct2.Encoder, size: int) -> Callable[[Json], object]:
        return lambda product: [
            np.asarray(model.forward_batch(batch).last_hidden_state).mean(axis=1)
            for batch in by_length(tokenizer, product, size)
        ]

    def generate(product: Json) -> None:
        results = generator.translate_batch(
            [source.tokens for source in joined(tokenizer, product)],
            beam_size=BEAMS,
            no_repeat_ngram_size=3,
            min_decoding_length=job["tokens"],
            max_decoding_length=job["tokens"],
        )
        assert all(len(result.hypotheses[0]) == job["tokens"] for result in results)

    clock("sentiment", job, *(encode(sentiment, size) for size in (4, 8, 16)))
    clock("valuation", job, *(encode(valuation, size) for size in (4, 8, 16)))
    clock("generation", job, generate)


def ctranslate2_encoder(job: Json) -> None:
    import ctranslate2 as ct2

    folder = str(Path(job["converted"]) / "chinese")
    model = ct2.Encoder(folder, compute_type="int8", intra_threads=THREADS)

    def encode(size: int) -> Callable[[Json], object]:
        batches = itertools.cycle(sorted(batch, key=len) for batch in job["reports"])

        def run(_: Json) -> object:
            batch = next(batches)
            return [model.forward_batch(batch[at : at + size]) for at in range(0, len(batch), size)]

        return run

    clock("encoder", job, *map(encode, (1, 4)))


def transformers(job: Json, device: str = "cpu") -> None:
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoModelForSequenceClassification

    torch.set_grad_enabled(False)
    dtype, tokenizer = torch.float32 if device == "cpu" else torch.bfloat16, load_tokenizer(job)
    roberta: Any = AutoModelForSequenceClassification.from_pretrained(job["roberta"], dtype=dtype)
    bart: Any = AutoModelForSeq2SeqLM.from_pretrained(job["bart"], dtype=dtype)
    roberta, bart = roberta.to(device), bart.to(device)

    def padded(batch: list[list[int]]) -> Json:
        rows = [torch.tensor(ids) for ids in batch]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=1).to(device)
        return {"input_ids": ids, "attention_mask": ids != 1}

    def encode(model: torch.nn.Module) -> Callable[[Json], object]:
        size = 8 if device == "cpu" else 128
        return lambda product: [
            model(**padded(batch))[0].cpu() for batch in by_length(tokenizer, product, size)
        ]

    def generate(product: Json) -> object:
        sources = padded([source.ids for source in joined(tokenizer, product)])
        lengths = {"min_new_tokens": job["tokens"], "max_new_tokens": job["tokens"]}
        return bart.generate(**sources, **lengths, num_beams=BEAMS, no_repeat_ngram_size=3).cpu()

    clock("sentiment", job, encode(roberta))
    clock("valuation", job, encode(bart.get_encoder()))
    clock("generation", job, generate)


def pytorch_training(job: Json) -> None:
    import torch
    from peft import LoraConfig, get_peft_model
    from transformers import AutoModelForSeq2SeqLM

    tokenizer, dropouts = load_tokenizer(job), {"attention_dropout": 0, "activation_dropout": 0}
    bart = AutoModelForSeq2SeqLM.from_pretrained(job["bart"], dropout=0.1, **dropouts)
    lora = get_peft_model(bart, LoraConfig(r=16, lora_alpha=32, target_modules="all-linear"))
    optimizer = torch.optim.AdamW([p for p in lora.train().parameters() if p.requires_grad], 5e-4)

    def step(product: Json) -> None:
        source, target = joined(tokenizer, product)[0], tokenizer.encode(product["target"])
        optimizer.zero_grad()
        lora(torch.tensor([source.ids]), labels=torch.tensor([target.ids])).loss.backward()
        optimizer.step()

    clock("training", job, step)


if __name__ == "__main__":
    name, path, *options = sys.argv[1:]
    if name.startswith("ctranslate2"):
        # It would import both for its converters, and they would count towards its memory.
        sys.modules["torch"] = sys.modules["transformers"] = None  # type: ignore[assignment]
    globals()[name](json.loads(Path(path).read_text()), *options)

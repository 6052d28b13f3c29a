"""Fits the direction of praise in the multilingual model's space, on English text alone.

python training/multilingual.py DATA_FOLDER
"""

import csv
import json
import random
import sys
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, normalize
from transformers import AutoModel, AutoTokenizer

from corpus import ROOT, labelled, open_zst

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
OUTPUT = ROOT / "subsumm-extractive/weights/multilingual.json"
PER_SOURCE, HELD_OUT, DECAY = 1500, 600, 2e-4


def examples(data: Path) -> list[tuple[str, bool]]:
    """As much praise as complaint from each source. All are CC BY or CC0."""
    sources = [
        [(row["text"], str(row["label"]).lower().startswith(("p", "1"))) for row in rows]
        for rows in (labelled(data, "pros-cons"), labelled(data, "uci-sentences"))
    ]
    clothing = csv.DictReader(open_zst(data / "exports/clothing.csv.zst"))
    rated = [row for row in clothing if row["Title"] and row["Rating"] in "125"]
    sources.append([(row["Title"], row["Rating"] == "5") for row in rated])
    rng, chosen = random.Random(0), []
    for source in sources:
        for side in (False, True):
            own = sorted({example for example in source if example[1] == side})
            chosen += rng.sample(own, min(PER_SOURCE, len(own)))
    rng.shuffle(chosen)
    return chosen


@torch.no_grad()
def embed(texts: list[str]) -> Tensor:
    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    vectors = torch.empty(len(texts), model.config.hidden_size)
    for batch in torch.tensor([len(text) for text in texts]).argsort().split(128):
        inputs = tokenizer([texts[at] for at in batch], return_tensors="pt", padding=True)
        states = model(**inputs).last_hidden_state * inputs.attention_mask[..., None]
        vectors[batch] = normalize(states.sum(1))
    return vectors


def main() -> None:
    texts, sides = zip(*examples(Path(sys.argv[1])), strict=True)
    x, y = embed(list(texts)), torch.tensor(sides).float()
    layer = torch.nn.Linear(x.shape[1], 1)
    torch.nn.init.zeros_(layer.weight)
    torch.nn.init.zeros_(layer.bias)
    optimizer = torch.optim.LBFGS(layer.parameters(), max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        error = binary_cross_entropy_with_logits(layer(x[HELD_OUT:])[:, 0], y[HELD_OUT:])
        total = error + DECAY * layer.weight.square().sum() / 2
        torch.autograd.backward(total)
        return total

    optimizer.step(loss)
    right = (layer(x[:HELD_OUT])[:, 0] > 0) == y[:HELD_OUT]
    print(f"{right.float().mean():.1%} of {HELD_OUT} held-out texts on the right side")
    weights = [round(weight, 3) for weight in layer.weight[0].tolist()]
    fitted = {"version": 1, "bias": round(layer.bias.item(), 3), "weights": weights}
    OUTPUT.write_text(json.dumps(fitted) + "\n")


if __name__ == "__main__":
    main()

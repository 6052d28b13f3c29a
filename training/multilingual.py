"""Teaches an adapter to turn the multilingual MiniLM's vectors into the reader's meanings."""

import random
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from export import LAYERS, write_tensors
from lessons import DATA
from network import LONGEST, WIDTH, Encoder, Heads

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
HIDDEN, EPOCHS, BATCH = 1024, 20, 256
# Translations are few, and worth more than English texts.
REPEATS = 4


def translations() -> list[tuple[str, str]]:
    """Each translated clause, with its English."""
    lines = [
        line
        for path in sorted((DATA / "translated").glob("*.txt"))
        for line in path.read_text().splitlines()
    ]
    rows = [
        [text.strip() for text in line.split("|")] for line in lines if not line.startswith("#")
    ]
    return [(text, row[0]) for row in rows for text in row[1:] if text]


@torch.no_grad()
def embed(texts: list[str], cache: Path) -> Tensor:
    known: dict[str, Tensor] = torch.load(cache) if cache.exists() else {}
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = AutoModel.from_pretrained(MODEL, revision=REVISION, dtype=torch.bfloat16)
    new = sorted(set(texts) - known.keys(), key=lambda text: len(tokenizer.tokenize(text)))
    for at in tqdm(range(0, len(new), 128), desc="multilingual", mininterval=20):
        batch = tokenizer(
            new[at : at + 128],
            padding=True,
            truncation=True,
            max_length=LONGEST,
            return_tensors="pt",
        )
        states = model(**batch).last_hidden_state.float() * batch["attention_mask"][..., None]
        known.update(zip(new[at : at + 128], functional.normalize(states.sum(1)), strict=True))
    torch.save(known, cache)
    return torch.stack([known[text] for text in texts])


def teach(encoder: Encoder, heads: Heads, english: list[str], cache: Path) -> None:
    pairs = [(text, text) for text in english] + translations() * REPEATS
    random.Random(0).shuffle(pairs)
    vectors = embed([text for text, _ in pairs], cache)
    meanings = encoder.embed([text for _, text in pairs])
    heads.requires_grad_(False)
    adapter = nn.Sequential(nn.Linear(WIDTH, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, WIDTH))
    optimizer = torch.optim.AdamW(adapter.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 6e-3, EPOCHS * -(-len(pairs) // BATCH)
    )
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(pairs)).split(BATCH):
            # A translation's vector lies near that of its English, so noise stands in for one.
            found = functional.normalize(
                adapter(vectors[rows] + 0.012 * torch.randn(len(rows), WIDTH))
            )
            loss = 4 * (1 - (found * meanings[rows]).sum(1)).mean()
            (*choices, flags), (*known_choices, known_flags) = heads(found), heads(meanings[rows])
            for logits, known in zip(choices, known_choices, strict=True):
                loss += 0.5 * functional.cross_entropy(logits, known.softmax(1))
            loss += 0.5 * functional.binary_cross_entropy_with_logits(flags, known_flags.sigmoid())
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
    write_tensors(adapter.state_dict(), LAYERS / "multilingual.safetensors")

"""Polarity labels: Flan-T5 judges some clauses, and a MiniLM learns from it to judge the rest."""

import random
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from tqdm import tqdm
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer

from cache import resumable_map

JUDGE = "google/flan-t5-large"
QUESTION = 'A customer says: "{}". Is this praise, a complaint, or neither?'
ANSWERS = ["praise", "complaint", "neither"]
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


@torch.no_grad()
def judge(texts: list[str], cache: Path) -> Tensor:
    """The probability of each of `ANSWERS` for each text."""
    tokenizer = AutoTokenizer.from_pretrained(JUDGE)
    model = AutoModelForSeq2SeqLM.from_pretrained(JUDGE, dtype=torch.bfloat16)
    answers = [tokenizer(answer).input_ids[0] for answer in ANSWERS]

    def run(batch: list[str]) -> list[list[float]]:
        inputs = tokenizer([QUESTION.format(t) for t in batch], return_tensors="pt", padding=True)
        start = torch.zeros(len(batch), 1, dtype=torch.long)
        logits = model(**inputs, decoder_input_ids=start, use_cache=False).logits[:, 0, answers]
        return list(logits.float().softmax(-1).tolist())

    ordered = sorted(texts, key=lambda text: len(tokenizer.tokenize(text)))
    labels = resumable_map(cache / "judged.jsonl", ordered, run, batch_size=96)
    label_of = dict(zip(ordered, labels, strict=True))
    return torch.tensor([label_of[text] for text in texts])


def batches(lengths: list[int], size: int, rng: random.Random) -> list[list[int]]:
    """Positions in shuffled batches of about equal length, which saves padding."""
    order = sorted(range(len(lengths)), key=lambda at: (lengths[at], rng.random()))
    result = [order[start : start + size] for start in range(0, len(order), size)]
    rng.shuffle(result)
    return result


class Assistant(nn.Module):
    """MiniLM with a polarity head. It is fast enough to label every clause."""

    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModel.from_pretrained(ENCODER)
        self.encoder.embeddings.requires_grad_(False)
        self.head = nn.Linear(self.encoder.config.hidden_size, len(ANSWERS))

    def pool(self, texts: list[str]) -> Tensor:
        inputs = self.tokenizer(texts, return_tensors="pt", padding=True)
        mask = inputs.attention_mask[..., None]
        with torch.autocast("cpu", dtype=torch.bfloat16):
            states = self.encoder(**inputs).last_hidden_state
        pooled: Tensor = (states.float() * mask).sum(1) / mask.sum(1)
        return pooled

    def lengths(self, texts: list[str]) -> list[int]:
        return [len(ids) for ids in self.tokenizer(texts).input_ids]

    @torch.no_grad()
    def encode(self, texts: list[str]) -> Tensor:
        self.eval()
        result = torch.empty(len(texts), self.head.in_features)
        for batch in tqdm(batches(self.lengths(texts), 256, random.Random(0)), desc="encode"):
            result[batch] = self.pool([texts[at] for at in batch])
        return result

    @torch.no_grad()
    def label(self, texts: list[str]) -> Tensor:
        probabilities: Tensor = self.head(self.encode(texts)).softmax(-1)
        return probabilities

    def fit(self, texts: list[str], labels: Tensor, epochs: int) -> None:
        rng, lengths = random.Random(0), self.lengths(texts)
        steps = [batch for _ in range(epochs) for batch in batches(lengths, 96, rng)]
        optimizer = torch.optim.AdamW(self.parameters(), fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-4, len(steps), pct_start=0.1)
        self.train()
        for batch in tqdm(steps, desc="assistant"):
            logits = self.head(self.pool([texts[at] for at in batch]))
            torch.autograd.backward(cross_entropy(logits, labels[batch]))
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()

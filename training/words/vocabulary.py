"""The model's words, and their vectors distilled from MiniLM by the model2vec method."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoTokenizer

from corpus import Clause
from generate import WRITER
from teachers import ENCODER

DIMENSIONS = 112
# Rows for numbers and unknown words. The library's `Vocabulary` picks them in the same way.
NUMBER = "<0>"
ENDINGS = ["ing", "ed", "ly", "er", "s", "y", ""]
STAND_INS = [NUMBER, *(f"<{ending}>" for ending in ENDINGS)]


def stand_in(word: str) -> str:
    if word[0].isdigit():
        return NUMBER
    return next(f"<{ending}>" for ending in ENDINGS if word.endswith(ending))


def choose_words(counts: Counter[str], opinion_words: Iterable[str]) -> list[str]:
    """The words of the corpora, the lexicon and two tokenizers, most frequent first."""
    encoder_words = AutoTokenizer.from_pretrained(ENCODER).get_vocab()
    writer_words = [w[1:] for w in AutoTokenizer.from_pretrained(WRITER).get_vocab() if w[0] == "Ġ"]
    seen = [word for word, count in counts.items() if count >= 3]
    words = {
        w for w in [*encoder_words, *writer_words, *opinion_words] if re.fullmatch("[a-z]{3,}", w)
    }
    words |= {word for word in seen if word.isascii() and not word[0].isdigit()}
    return STAND_INS + sorted(words, key=lambda word: (-counts[word], word))


def static_vectors(encoded: Tensor) -> Tensor:
    """Unit vectors in the main directions of the encoder's."""
    centred = normalize(encoded) - normalize(encoded).mean(0)
    directions = torch.linalg.svd(centred, full_matrices=False).Vh[:DIMENSIONS]
    return normalize(centred @ directions.T)


def swapped(clauses: list[Clause], words: list[str], vectors: Tensor, each: int) -> list[Clause]:
    """Short clauses with a word swapped for a rarer one like it, so that every word gets used."""
    rng = random.Random(0)
    holding = defaultdict(list)
    for clause in clauses:
        for token in clause.tokens if len(clause.tokens) <= 8 else ():
            holding[token].append(clause)
    common = [row for row, word in enumerate(words) if len(holding[word]) >= 8 and word.isalpha()]
    nearest = torch.cat(
        [(part @ vectors[common].T).topk(6).indices for part in vectors.split(4096)]
    )
    result = []
    for word, neighbours in zip(words, nearest.tolist(), strict=True):
        if word in STAND_INS or len(holding[word]) >= 30:
            continue
        alike = [words[common[at]] for at in neighbours]
        same_form = [other for other in alike if stand_in(other) == stand_in(word)]
        for old in rng.choices(same_form or alike, k=each):
            tokens = tuple(word if t == old else t for t in rng.choice(holding[old]).tokens)
            result.append(Clause(" ".join(tokens), tokens))
    return result

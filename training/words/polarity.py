"""Chooses what the assistant learns from, and labels every clause."""

import random
from pathlib import Path

import torch
from torch import Tensor

import corpus
import syntax
from cache import resumable_map
from corpus import Clause
from teachers import ANSWERS, Assistant, judge

# How many clauses of each source the slow judge reads.
JUDGED = {"written": 15000, "clothing": 2500, "gadgets": 1500, "mixed": 1500, "negated": 2500}
ADVERBS = ["quickly", "fast", "easily"]
PRAISE, COMPLAINT, NEITHER = torch.eye(len(ANSWERS)) * 0.94 + 0.02


def judged(sources: dict[str, list[Clause]], cache: Path) -> dict[str, Tensor]:
    texts = [
        text
        for name, count in JUDGED.items()
        for text in [c.text for c in sources[name] if 2 <= len(c.tokens) <= 11][:count]
    ]
    texts += two_faced(sources)
    return dict(zip(texts, judge(texts, cache), strict=True))


def two_faced(sources: dict[str, list[Clause]]) -> list[str]:
    """Adverbs whose side depends on the verb: "boils quickly", but "drains quickly"."""
    clauses = [clause for name in JUDGED for clause in sources[name] if len(clause.tokens) <= 7]
    real = [clause.text for clause in clauses if set(ADVERBS).intersection(clause.tokens[1:])]
    words = {token for clause in sources["written"] for token in clause.tokens}
    verbs = sorted(w for w in words if w + "s" in words and {w + "ing", w[:-1] + "ing"} & words)
    rng = random.Random(0)
    made = [
        f"it {verb}s {rng.choice(['', '', 'up ', 'everything ', 'water '])}{adverb}"
        for verb in verbs
        for adverb in ADVERBS
    ]
    return real[:1500] + made


def known(data: Path, sources: dict[str, list[Clause]]) -> dict[str, Tensor]:
    """Texts whose polarity follows from a corpus's own labels."""
    labels: dict[str, Tensor] = {}
    plots = [
        row["text"] for row in corpus.labelled(data, "subjectivity") if row["label"] == "objective"
    ]
    labels |= {clause.text: NEITHER for clause in corpus.split(plots)[:1500]}
    phrases = corpus.labelled(data, "pros-cons")
    for name, label in [("pos", PRAISE), ("neg", COMPLAINT)]:
        texts = [row["text"] for row in phrases if row["label"] == name]
        # A bare noun, "battery life", is a pro or a con only because of where it was typed.
        whole = [c for c in corpus.split(texts) if 3 <= len(c.tokens) <= 10]
        labels |= {clause.text: label for clause in whole[:4000]}
    every = (clause for clauses in sources.values() for clause in clauses)
    nouns = {
        second
        for clause in every
        for first, second in zip(clause.tokens, clause.tokens[1:], strict=False)
        if first in ("no", "any", "without")
    }
    for side, label, denied in [("positive", PRAISE, COMPLAINT), ("negative", COMPLAINT, PRAISE)]:
        words = corpus.opinion_words(data, side)
        labels |= {word: label for word in words}
        for word in sorted(nouns.intersection(words)):
            labels |= {f"{lead} {word}": denied for lead in ("no", "there is no", "it has no")}
    return labels


def denials(labels: dict[str, Tensor]) -> dict[str, Tensor]:
    """Clear complaints, denied. The judge often takes "it doesn't wobble" for another complaint."""
    complaints = [text for text, label in labels.items() if label[1] > 0.95]
    short = [clause for clause in corpus.split(complaints) if len(clause.tokens) <= 7]
    impersonal = [clause for clause in short if not {"i", "we", "only"}.intersection(clause.tokens)]
    return dict.fromkeys(syntax.negated(impersonal * 2), PRAISE)


def with_negations(sources: dict[str, list[Clause]]) -> dict[str, list[Clause]]:
    short = [c for c in sources["written"] + sources["clothing"][:20000] if len(c.tokens) <= 8]
    return sources | {"negated": corpus.split(syntax.negated(short))}


def trained_assistant(labels: dict[str, Tensor], cache: Path) -> Assistant:
    assistant, saved = Assistant(), cache / "assistant.pt"
    if not saved.exists():
        assistant.fit(list(labels), torch.stack(list(labels.values())), epochs=3)
        torch.save(assistant.state_dict(), saved)
    assistant.load_state_dict(torch.load(saved))
    return assistant


def guesses(assistant: Assistant, texts: list[str], cache: Path) -> Tensor:
    def run(batch: list[str]) -> list[list[float]]:
        return list(assistant.label(batch).tolist())

    return torch.tensor(resumable_map(cache / "guessed.jsonl", texts, run, batch_size=32768))

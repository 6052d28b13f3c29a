"""A second look at each clause's kind, in the light of its neighbours and the review's rating."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from lessons import Review
from network import KINDS, Encoder, Heads

# The most that it adds to a logit, so that a plain complaint stays one in a five-star review.
MOST = 1.25


def features(logits: Tensor, stars: float | None) -> Tensor:
    """For each clause: its kinds, those before and after it, the others' mean, and the stars."""
    own = logits.softmax(1)
    edge = torch.zeros(1, len(KINDS))
    others = (own.sum(0) - own) / max(len(own) - 1, 1)
    rating = torch.tensor([0.0, 0.0] if stars is None else [1.0, (stars - 3) / 2]).expand(
        len(own), 2
    )
    return torch.cat(
        [own, torch.cat([edge, own[:-1]]), torch.cat([own[1:], edge]), others, rating], 1
    )


def fit(encoder: Encoder, heads: Heads, reviews: list[Review]) -> nn.Sequential:
    """What to add to the logits. On reviews that it has seen, the encoder would never err."""
    clauses = [clause for review in reviews for clause in review.clauses]
    with torch.no_grad():
        logits = heads(encoder.embed([clause.text for clause in clauses]))[0]
    each = list(
        zip(logits.split([len(review.clauses) for review in reviews]), reviews, strict=True)
    )
    inputs = torch.cat(
        [features(own, review.stars) for own, review in each]
        + [features(own, None) for own, _ in each]
    )
    kinds = torch.tensor([KINDS.index(str(clause.kind)) for clause in clauses])
    network = nn.Sequential(
        nn.Linear(inputs.shape[1], 16),
        nn.ReLU(),
        nn.Linear(16, len(KINDS)),
        nn.Hardtanh(-MOST, MOST),
    )
    optimizer = torch.optim.AdamW(network.parameters(), 0.01, weight_decay=0.2)
    for _ in range(400):
        optimizer.zero_grad()
        revised = logits.repeat(2, 1) + network(inputs)
        functional.cross_entropy(revised, kinds.repeat(2)).backward()
        optimizer.step()
    alone, together = (
        (own.argmax(1) == kinds).float().mean() for own in (logits, revised[: len(kinds)])
    )
    print(
        f"right kinds of {len(kinds)} held-out clauses: {alone:.1%} alone, {together:.1%} together"
    )
    return network

"""Fine-tunes the encoder and its heads on all judgements at once."""

import random
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

import batches
from batches import Batch
from blocks import Block
from lessons import Business, Clause
from network import HARMS, KINDS, Encoder, Heads

RATE, HEAD_RATE = 2.5e-4, 1e-3
# How strongly meanings are held to MiniLM's, which knows far more subjects than the lessons.
ANCHOR = 2.0
# Two texts that MiniLM finds this close may mean the same, so neither is taught against the other.
ALIKE = 0.6
OPINIONS = KINDS[:3]


class Original:
    """The meanings that MiniLM gives, each found once."""

    def __init__(self, words: dict[str, int], cache: Path) -> None:
        self.encoder = Encoder(words, list(range(6)))
        self.cache = cache
        texts, meanings = torch.load(cache) if cache.exists() else ([], [])
        self.known: dict[str, Tensor] = dict(zip(texts, meanings, strict=True))

    def save(self) -> None:
        torch.save((list(self.known), torch.stack(list(self.known.values()))), self.cache)

    def learn(self, texts: list[str]) -> None:
        if new := sorted({text for text in texts if text not in self.known}):
            self.known.update(zip(new, self.encoder.embed(new), strict=True))

    def __call__(self, texts: list[str]) -> Tensor:
        self.learn(texts)
        return torch.stack([self.known[text] for text in texts])


def choice_loss(logits: Tensor, labels: list[str | None], classes: list[str]) -> Tensor:
    targets = torch.tensor([-100 if label is None else classes.index(label) for label in labels])
    return functional.cross_entropy(logits, targets, label_smoothing=0.01)


def flag_loss(logits: Tensor, labels: list[bool | None]) -> Tensor:
    known = [at for at, label in enumerate(labels) if label is not None]
    targets = torch.tensor([float(bool(labels[at])) for at in known])
    return functional.binary_cross_entropy_with_logits(logits[known], targets)


def pair_loss(logits: Tensor, is_true: Tensor, weights: Tensor) -> Tensor:
    weights = torch.where(is_true, 2.0, weights)
    return functional.binary_cross_entropy_with_logits(
        logits, is_true.float(), weights, reduction="sum"
    ) / len(logits)


def table(labels: list[list[str] | None], columns: list[str]) -> Tensor:
    return torch.tensor([[column in (own or []) for column in columns] for own in labels])


def resembles(is_true: Tensor, meanings: Tensor) -> Tensor:
    """For each row and column, whether the row has a true column that is like this one."""
    return is_true.float() @ (meanings @ meanings.T > ALIKE).float() > 0


def topic_loss(
    logits: Tensor, clauses: list[Clause], topics: list[str], original: Original
) -> Tensor:
    is_true = table([clause.topics for clause in clauses], topics)
    is_named = torch.tensor(
        [[name[:5] in clause.text.lower() for name in topics] for clause in clauses]
    )

    def trust(clause: Clause) -> float:
        if clause.topics is None or clause.kind in ("none", "other"):
            return 0.0
        return 0.2 if clause.harm is None else 1.0

    weights = torch.tensor([trust(clause) for clause in clauses])[:, None] * ~is_named
    return pair_loss(
        logits, is_true, weights * torch.where(resembles(is_true, original(topics)), 0.1, 1.0)
    )


def same(rows: list[str | None], columns: list[str | None]) -> Tensor:
    return torch.tensor([[row == column for column in columns] for row in rows])


def backing(
    clauses: list[Clause], statements: list[Clause], original: Original
) -> tuple[Tensor, Tensor]:
    """Which clauses say which statements, and how sure we are that the others do not."""
    texts = [statement.text for statement in statements]
    is_true = table([clause.says for clause in clauses], texts)
    is_labelled = torch.tensor(
        [clause.says is not None and bool(clause.says or not clause.topics) for clause in clauses]
    )
    is_opinion = torch.tensor([clause.kind in OPINIONS for clause in clauses])
    is_listed = torch.tensor([statement.says is not None for statement in statements])
    is_sure = same([own.source for own in clauses], [own.source for own in statements]) & is_listed
    is_sure |= ~same([own.kind for own in clauses], [own.kind for own in statements])
    weights = torch.where(is_sure, 1.0, 0.5 * ~resembles(is_true, original(texts)))
    return is_true, weights * (is_labelled * torch.where(is_opinion, 1.0, 0.2))[:, None]


def statement_loss(heads: Heads, meanings: Tensor, batch: Batch, original: Original) -> Tensor:
    clauses, statements = batch.clauses + batch.statements, batch.statements
    is_true, weights = backing(clauses, statements, original)
    loss = pair_loss(heads.statement(meanings, meanings[len(batch.clauses) :]), is_true, weights)
    # Reviewers' own words become points too. They are backed as the statement they reword, unless
    # they are far from it, and so only give an instance of it.
    columns = {statement.text: at for at, statement in enumerate(statements)}
    own = [
        (at, columns[clause.says[0]])
        for at, clause in enumerate(batch.clauses)
        if clause.says and clause.says[0] in columns
    ]
    if not own:
        return loss
    rows, reworded = map(list, zip(*own, strict=True))
    closeness = (
        original([clauses[at].text for at in rows])
        * original([statements[at].text for at in reworded])
    ).sum(1)
    is_rewording = closeness > ALIKE
    is_itself = torch.arange(len(clauses))[:, None] == torch.tensor(rows)
    is_said = is_true[:, reworded]
    weights = torch.where(is_said, 0.15 * (closeness < 0.4), weights[:, reworded])
    return loss + 0.5 * pair_loss(
        heads.statement(meanings, meanings[rows]), is_said & is_rewording | is_itself, weights
    )


def block_loss(heads: Heads, meanings: Tensor, block: Block) -> Tensor:
    clauses, statements = meanings.split([len(block.clauses), len(block.statements)])
    is_true = table(
        [clause.says for clause in block.clauses], [own.text for own in block.statements]
    )
    return pair_loss(heads.statement(clauses, statements), is_true, torch.tensor(1.5))


def texts_of(batch: Batch) -> list[str]:
    judged = [own for block in batch.blocks for own in block.clauses + block.statements]
    texts = [
        batch.reworded.get(own.text, own.text) for own in batch.clauses + batch.statements + judged
    ]
    return texts + batch.topic_texts + list(batch.phrases)


def batch_loss(encoder: Encoder, heads: Heads, batch: Batch, original: Original) -> Tensor:
    judged = [block.clauses + block.statements for block in batch.blocks]
    labelled, texts = batch.clauses + batch.statements, texts_of(batch)
    clauses = labelled + [clause for own in judged for clause in own]
    clauses = [
        replace(own, is_alone=None, is_sentence=None) if own.text in batch.reworded else own
        for own in clauses
    ]
    meanings = encoder(texts)
    said, *blocks, names, _ = meanings.split(
        [len(labelled), *map(len, judged), len(batch.topics), len(batch.phrases)]
    )
    kinds, harms, flags = heads(meanings)
    own = slice(len(clauses))
    # Every batch has the common names, which would otherwise outweigh the other phrases.
    is_name = [True if at % 8 == len(texts) % 8 else None for at in range(len(names))]
    known = [at for at, text in enumerate(texts) if text in original.known]
    terms = [
        2.5 * choice_loss(kinds[own], [clause.kind for clause in clauses], KINDS),
        2.0 * choice_loss(harms[own], [clause.harm for clause in clauses], HARMS),
        flag_loss(flags[own, 0], [clause.is_specific for clause in clauses]),
        1.5 * flag_loss(flags[own, 1], [clause.is_alone for clause in clauses]),
        0.3 * flag_loss(flags[own, 2], [clause.is_sentence for clause in clauses]),
        0.7 * flag_loss(flags[len(clauses) :, 3], [*is_name, *batch.phrases.values()]),
        0.4 * topic_loss(heads.topic(said, names), labelled, batch.topics, original),
        0.4 * statement_loss(heads, said, batch, original),
        0.15
        * sum(
            (block_loss(heads, *pair) for pair in zip(blocks, batch.blocks, strict=True)),
            torch.tensor(0.0),
        ),
        ANCHOR * (1 - (meanings[known] * original([texts[at] for at in known])).sum(1)).mean(),
    ]
    return torch.stack(terms)


def fit(
    encoder: Encoder,
    heads: Heads,
    businesses: list[Business],
    implied: list[Clause],
    blocks: list[Block],
    epochs: int,
    state: Path,
) -> None:
    """Trains in place. It goes on from `state`, which it saves after each epoch."""
    draw = random.Random(0)
    plan = [batches.epoch(businesses, implied, blocks, draw) for _ in range(epochs)]
    original = Original(encoder.words, state.with_name("original.pt"))
    original.learn([clause.text for own in businesses for clause in batches.all_clauses(own)])
    original.learn([text for batch in plan[0] for text in texts_of(batch)])
    original.save()

    body = [weight for weight in encoder.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(
        [{"params": body, "lr": RATE}, {"params": heads.parameters(), "lr": HEAD_RATE}], fused=True
    )
    steps = sum(map(len, plan))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 60, 1.3 * (1 - step / steps), 1)
    )
    parts = {"encoder": encoder, "heads": heads, "optimizer": optimizer, "schedule": schedule}
    saved = torch.load(state) if state.exists() else {"epochs": 0}
    for name in saved.keys() & parts.keys():
        parts[name].load_state_dict(saved[name])

    for done in range(saved["epochs"], epochs):
        encoder.train()
        losses = []
        for batch in tqdm(plan[done], desc=f"epoch {done + 1} of {epochs}", mininterval=20):
            terms = batch_loss(encoder, heads, batch, original)
            optimizer.zero_grad()
            terms.sum().backward()
            torch.nn.utils.clip_grad_norm_(body, 5.0)
            optimizer.step()
            schedule.step()
            losses.append(terms.detach())
        print("losses", *(f"{loss:.3f}" for loss in torch.stack(losses).nanmean(0)), flush=True)
        torch.save(
            {name: part.state_dict() for name, part in parts.items()} | {"epochs": done + 1}, state
        )

"""Writes the files that the weights crates embed."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import torch
from safetensors.torch import save
from torch import Tensor, nn

from batches import OTHER_NAMES, all_clauses
from context import features
from corpora import ROOT
from fit import OPINIONS
from lessons import UNFIT, Business
from network import Encoder, Heads

WORDS, LAYERS = (ROOT / f"subsumm-reader-{name}/model" for name in ("words", "layers"))
VERSION = 1
# A topic or a word that this many kinds of business have may be shown where no review uses it.
WIDESPREAD = 14
PROBES = ["The lid leaks", "Please add a dark mode", "it caught fire on my counter", "Great app"]


def rounded(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """Large matrices as int8, with a scale for each row."""
    found = {}
    for name, tensor in tensors.items():
        found[name] = tensor = tensor.detach().contiguous()
        if tensor.ndim == 2 and tensor.numel() > 50_000:
            found[f"{name}_scale"] = scale = tensor.abs().amax(1) / 127
            found[name] = (tensor / scale[:, None]).round().to(torch.int8)
    return found


def write_tensors(tensors: dict[str, Tensor], path: Path) -> None:
    path.write_bytes(save(rounded(tensors), {"version": str(VERSION)}))


def stock(businesses: list[Business]) -> list[tuple[str, str]]:
    """The statements and topic names that the reader knows beforehand, each after its sort."""
    statements = {
        own.text: str(own.kind) for business in businesses for own in business.statements.values()
    }
    said: Counter[tuple[str, str]] = Counter()
    uses: Counter[str] = Counter()
    users = defaultdict(set)
    for business in businesses:
        for clause in all_clauses(business):
            said.update((text, str(clause.kind)) for text in clause.says or [])
            uses.update(clause.topics or [])
            for name in clause.topics or []:
                users[name].add(business.name)
    statements |= {
        text: kind for (text, kind), count in said.items() if count >= 2 and text not in statements
    }
    names = [
        (
            "common"
            if count >= 100 and (len(users[name]) >= WIDESPREAD or name in OTHER_NAMES)
            else "topic",
            name,
        )
        for name, count in uses.most_common()
        if count >= 8
    ]
    return names + sorted(
        (kind, text) for text, kind in statements.items() if kind in OPINIONS and text not in UNFIT
    )


def general_words(businesses: list[Business]) -> list[str]:
    """The words in the statements of many businesses: "poor" and "staff", but not "flight"."""
    users = Counter(
        word
        for business in businesses
        for word in {
            word for own in business.statements.values() for word in own.text.lower().split()
        }
    )
    return sorted(word for word, count in users.items() if count >= WIDESPREAD)


def write(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=1) + "\n")


@torch.no_grad()
def export(encoder: Encoder, heads: Heads, context: nn.Module, businesses: list[Business]) -> None:
    tensors = encoder.bert.state_dict()
    table = "embeddings.word_embeddings.weight"
    shards = {
        WORDS / "words.safetensors": {table: tensors.pop(table)},
        LAYERS / "layers.safetensors": tensors,
    }
    for path, shard in shards.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_tensors(shard, path)
    places = {name: path.name for path, shard in shards.items() for name in shard}
    write(LAYERS / "model.safetensors.index.json", {"weight_map": places})
    write(LAYERS / "config.json", encoder.bert.config.to_diff_dict())
    (WORDS / "vocab.txt").write_text("".join(word + "\n" for word in encoder.words))

    entries = stock(businesses)
    (WORDS / "stock.txt").write_text("".join(f"{sort} {text}\n" for sort, text in entries))
    (WORDS / "general.txt").write_text("".join(word + "\n" for word in general_words(businesses)))
    meanings = encoder.embed([text for _, text in entries])
    names = sum(sort in ("common", "topic") for sort, _ in entries)
    planes = zip(
        heads.topic.planes(meanings[:names]), heads.statement.planes(meanings[names:]), strict=True
    )
    normals, offsets = map(torch.cat, planes)
    judging = heads.state_dict() | context.state_dict(prefix="context.")
    write_tensors({"weight": normals, "bias": offsets}, WORDS / "stock.safetensors")
    write_tensors(judging, LAYERS / "heads.safetensors")

    meanings = encoder.embed(PROBES)
    probes = {
        "texts": PROBES,
        "logits": torch.cat(heads(meanings), 1).tolist(),
        "backing": heads.statement(meanings, meanings).tolist(),
    }
    kinds = heads(meanings)[0]
    probes["kinds"] = (kinds + context(features(kinds, 2))).softmax(1).tolist()
    write(ROOT / "subsumm-opinions/src/reader/probes.json", probes)

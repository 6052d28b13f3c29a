"""The reader's network: MiniLM's layers, and the small heads that `subsumm-opinions` also runs."""

from collections import Counter

import numpy
import torch
from tokenizers import BertWordPieceTokenizer
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

BASE = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
WIDTH, HIDDEN, LONGEST = 384, 192, 64
KINDS = ["praise", "complaint", "request", "none", "other"]
HARMS = ["", "fire", "shock", "injury", "illness", "fraud"]
FLAGS = ["specific", "alone", "sentence", "name"]
SCALE = 20.0


def vocabulary(texts: list[str], size: int) -> dict[str, int]:
    """MiniLM's tokens that `texts` use, and then its most common English ones, with their ids."""
    tokenizer = AutoTokenizer.from_pretrained(BASE, revision=REVISION)
    used = Counter(token for tokens in tokenizer(texts)["input_ids"] for token in tokens)
    ids = {token: at for token, at in tokenizer.get_vocab().items() if "[unused" not in token}
    english = [token for token in ids if token.isascii() or used[ids[token]] > 2]

    def merit(token: str) -> tuple[bool, int, int]:
        is_piece = token.startswith(("##", "[")) or len(token) == 1
        return not is_piece, -min(used[ids[token]], 3), ids[token]

    return {
        token: ids[token]
        for token in sorted(sorted(english, key=merit)[:size], key=ids.__getitem__)
    }


def packed(sequences: list[list[int]]) -> Tensor:
    """Each place's token, its position and its text's number, in full rows of several texts each.

    The rows come in fours, since oneDNN compiles a kernel for every new shape.
    """
    rows: list[list[tuple[int, int, int]]] = []
    for at in sorted(range(len(sequences)), key=lambda at: -len(sequences[at])):
        if all(len(row) + len(sequences[at]) > LONGEST for row in rows):
            rows += [[] for _ in range(4)]
        row = next(row for row in rows if len(row) + len(sequences[at]) <= LONGEST)
        row += [(token, position, at) for position, token in enumerate(sequences[at])]
    blank = [(0, 0, len(sequences))]
    return torch.from_numpy(
        numpy.array([row + blank * (LONGEST - len(row)) for row in rows])
    ).permute(2, 0, 1)


class Encoder(nn.Module):
    """A BERT that embeds a text as the mean of its states."""

    def __init__(self, words: dict[str, int], layers: list[int]) -> None:
        super().__init__()
        self.words = words
        self.tokenizer = BertWordPieceTokenizer({word: at for at, word in enumerate(words)})
        self.tokenizer.enable_truncation(LONGEST)
        self.bert = AutoModel.from_pretrained(
            BASE, revision=REVISION, add_pooling_layer=False, hidden_dropout_prob=0.0
        )
        parts = self.bert.embeddings
        parts.word_embeddings = nn.Embedding.from_pretrained(
            parts.word_embeddings.weight[list(words.values())]
        )
        parts.position_embeddings = nn.Embedding.from_pretrained(
            parts.position_embeddings.weight[:LONGEST].clone()
        )
        self.bert.encoder.layer = nn.ModuleList(self.bert.encoder.layer[at] for at in layers)
        self.bert.config.update(
            {
                "vocab_size": len(words),
                "num_hidden_layers": len(layers),
                "max_position_embeddings": LONGEST,
            }
        )

    def forward(self, texts: list[str]) -> Tensor:
        sequences = [found.ids for found in self.tokenizer.encode_batch(texts)]
        tokens, positions, owners = packed(sequences)
        mask = owners[:, None, :, None] == owners[:, None, None, :]
        x = self.bert.embeddings(tokens, torch.zeros_like(tokens), positions)
        with torch.autocast("cpu", torch.bfloat16):
            for layer in self.bert.encoder.layer:
                own, low = layer.attention.self, x.bfloat16()
                parts = [
                    part(low).unflatten(2, (12, -1)).transpose(1, 2)
                    for part in (own.query, own.key, own.value)
                ]
                found = functional.scaled_dot_product_attention(*parts, mask)
                x = layer.attention.output(found.transpose(1, 2).flatten(2), x)
                x = layer.output(layer.intermediate(x), x)
        sums = torch.zeros(len(texts) + 1, WIDTH).index_add(
            0, owners.flatten(), x.flatten(0, 1).float()
        )[:-1]
        return functional.normalize(sums)

    @torch.no_grad()
    def embed(self, texts: list[str]) -> Tensor:
        self.eval()
        return torch.cat([self(texts[at : at + 192]) for at in range(0, len(texts), 192)])


class Query(nn.Module):
    """Turns the meaning of a statement or a name into a plane, above which its backers lie."""

    def __init__(self) -> None:
        super().__init__()
        self.turn = nn.Linear(WIDTH, WIDTH + 1)
        nn.init.zeros_(self.turn.weight)
        nn.init.zeros_(self.turn.bias)

    def planes(self, meanings: Tensor) -> tuple[Tensor, Tensor]:
        turned = self.turn(meanings)
        return SCALE * functional.normalize(meanings + turned[:, :WIDTH]), SCALE * (
            turned[:, WIDTH] - 0.55
        )

    def forward(self, clauses: Tensor, meanings: Tensor) -> Tensor:
        normals, offsets = self.planes(meanings)
        return clauses @ normals.T + offsets


class Heads(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(WIDTH, HIDDEN)
        self.output = nn.Linear(HIDDEN, len(KINDS) + len(HARMS) + len(FLAGS))
        self.statement, self.topic = Query(), Query()

    def forward(self, meanings: Tensor) -> list[Tensor]:
        """The logits of the kinds, the harms and the flags."""
        logits = self.output(self.hidden(meanings * SCALE).relu())
        return list(logits.split([len(KINDS), len(HARMS), len(FLAGS)], 1))

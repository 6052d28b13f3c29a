"""The small network that ships: it tags each word of a clause, and gives the clause a polarity.

`Network` in subsumm-classical/src/model/network.rs is the same network, for inference.
"""

import random
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, pad, relu
from tqdm import tqdm

from syntax import TAGS
from teachers import ANSWERS, batches

WIDTH = 32
LAYERS = 3
# Only frequent words get a vector of their own; the rest have to rely on their features.
OWN_VECTORS = 5000


@dataclass
class Examples:
    rows: list[list[int]]
    tags: list[list[int]]
    polarity: Tensor


class Table(nn.Module):
    """Computes a word's vector from its features, which carries over to words never seen."""

    def __init__(self, features: Tensor, endings: Tensor) -> None:
        super().__init__()
        self.features = (features - features.mean(0)) / features.std(0)
        self.endings = endings
        self.project = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(features.shape[1], 192), nn.GELU(), nn.Linear(192, WIDTH)
        )
        self.ending = nn.Embedding(int(endings.max()) + 1, WIDTH)
        self.own = nn.Embedding(OWN_VECTORS + 1, WIDTH, padding_idx=OWN_VECTORS)
        nn.init.zeros_(self.ending.weight)
        nn.init.zeros_(self.own.weight)

    def forward(self, rows: Tensor) -> Tensor:
        words, positions = rows.unique(return_inverse=True)
        vectors = self.project(self.features[words]) + self.ending(self.endings[words])
        result: Tensor = (vectors + self.own(words.clamp(max=OWN_VECTORS)))[positions]
        return result


class Network(nn.Module):
    """Residual convolutions over three words at a time, with a head for each task."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in range(LAYERS))
        self.tags = nn.Linear(WIDTH, len(TAGS))
        self.hidden = nn.Linear(2 * WIDTH, 2 * WIDTH)
        self.polarity = nn.Linear(2 * WIDTH, len(ANSWERS))

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """From [clause, word, WIDTH] to the logits of tags and of polarity."""
        for layer in self.layers:
            padded = pad(states, (0, 0, 1, 1))
            states = states + relu(layer(torch.cat([padded[:, :-2], states, padded[:, 2:]], -1)))
        pooled = torch.cat([states.amax(1), states.mean(1)], -1)
        return self.tags(states), self.polarity(relu(self.hidden(pooled)))


def train(table: Table, examples: Examples, stand_ins: Tensor, epochs: int) -> Network:
    """Trains `table` and a new network. `stand_ins` has each row's row as an unknown word."""
    network, rng = Network(), random.Random(0)
    lengths = [len(rows) for rows in examples.rows]
    steps = [batch for _ in range(epochs) for batch in batches(lengths, 256, rng)]
    parameters = [*table.parameters(), *network.parameters()]
    optimizer = torch.optim.AdamW(parameters, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, len(steps), pct_start=0.05)
    for mixed in tqdm(steps, desc="reader"):
        batch = [at for at in mixed if lengths[at] == lengths[mixed[0]]]
        rows = torch.tensor([examples.rows[at] for at in batch])
        is_hidden = (rows > 1000) & (torch.rand(rows.shape) < 0.04)
        tags, polarity = network(table(torch.where(is_hidden, stand_ins[rows], rows)))
        true_tags = torch.tensor([examples.tags[at] for at in batch])
        loss = cross_entropy(tags.flatten(0, 1), true_tags.flatten())
        torch.autograd.backward(loss + 3 * cross_entropy(polarity, examples.polarity[batch]))
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    table.eval()
    return network

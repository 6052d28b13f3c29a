"""Rebuilds the weights that subsumm-classical embeds. See its MODEL_CARD.md."""

import argparse
import json
from collections import Counter
from pathlib import Path

import torch
from nltk.stem.porter import PorterStemmer
from safetensors.torch import load_file, save
from torch import Tensor

import corpus
import polarity
import reader
import syntax
import vocabulary
from corpus import Clause
from teachers import Assistant

FORMAT_VERSION = "1"
OUTPUT = corpus.ROOT / "subsumm-classical/weights/english.safetensors"
# Films are far from products, and clothes would crowd out everything else.
MOST_CLAUSES = {"clothing": 90000, "films": 20000}
PROBES = [
    "sturdy",
    "the lid leaks",
    "it isn't hard to clean",
    "zorbly , it came in 3 glomping boxes",
]


def quantize(name: str, rows: Tensor) -> dict[str, Tensor]:
    scales = rows.abs().amax(1, keepdim=True) / 127
    return {name: (rows / scales).round().to(torch.int8), f"{name}.scales": scales[:, 0]}


def export(words: list[str], vectors: Tensor, inputs: Tensor, network: reader.Network) -> None:
    stemmer = PorterStemmer()
    lines = "".join(f"{word} {stemmer.stem(word.removesuffix(chr(39) + 's'))}\n" for word in words)
    vectors[: len(vocabulary.STAND_INS)] = 1e-9
    tensors = {
        "words": torch.tensor(list(lines.encode()), dtype=torch.uint8),
        **quantize("vectors", vectors),
        **quantize("inputs", inputs),
        **network.state_dict(),
    }
    OUTPUT.parent.mkdir(exist_ok=True)
    contiguous = {name: tensor.contiguous() for name, tensor in tensors.items()}
    OUTPUT.write_bytes(save(contiguous, metadata={"version": FORMAT_VERSION}))


def write_probes(network: reader.Network, row_of: dict[str, int]) -> None:
    """What PyTorch makes of a few clauses with the saved weights, for the library's tests."""
    saved = load_file(OUTPUT)
    inputs = saved["inputs"] * saved["inputs.scales"][:, None]
    probes = []
    for text in PROBES:
        rows = [row_of.get(word, row_of[vocabulary.stand_in(word)]) for word in text.split()]
        tags, logits = network(inputs[rows][None])
        names = [syntax.TAGS[tag] for tag in tags[0].argmax(1)]
        probes.append(json.dumps([text, names, logits[0].softmax(0).tolist()]) + "\n")
    OUTPUT.with_name("probes.jsonl").write_text("".join(probes))


def build(data: Path, cache: Path, sources: dict[str, list[Clause]], epochs: int) -> None:
    judged = polarity.judged(sources, cache)
    labels = polarity.known(data, sources) | judged | polarity.denials(judged)
    assistant = polarity.trained_assistant(labels, cache)

    real = [c for name, all_ in sources.items() for c in all_[: MOST_CLAUSES.get(name)]]
    counts = Counter(token for clause in real for token in clause.tokens)
    lexicon = corpus.opinion_words(data, "positive") + corpus.opinion_words(data, "negative")
    words = vocabulary.choose_words(counts, lexicon)
    encoded = Assistant().encode(words)
    vectors = vocabulary.static_vectors(encoded)

    labelled = [Clause(text, (text,)) for text in lexicon] + corpus.split(list(labels))
    clauses = real + labelled + vocabulary.swapped(real, words, vectors, each=3)
    tags = syntax.tag(clauses, cache)
    for clause, own in syntax.with_other_subjects(clauses, tags):
        clauses.append(clause)
        tags.append(own)
    texts = [clause.text for clause in clauses]
    guesses = polarity.guesses(assistant, texts, cache)
    targets = [
        (g + 2 * labels[t]) / 3 if t in labels else g for t, g in zip(texts, guesses, strict=True)
    ]
    row_of = {word: row for row, word in enumerate(words)}
    examples = reader.Examples(
        rows=[[row_of.get(t, row_of[vocabulary.stand_in(t)]) for t in c.tokens] for c in clauses],
        tags=tags,
        polarity=torch.stack(targets),
    )

    in_context = assistant.encode([f"it is {word}" for word in words])
    features = torch.cat([encoded, assistant.encode(words), in_context], 1)
    ending_ids = {ending: at for at, ending in enumerate(sorted({word[-3:] for word in words}))}
    table = reader.Table(features, torch.tensor([ending_ids[word[-3:]] for word in words]))
    stand_ins = torch.tensor([row_of[vocabulary.stand_in(word)] for word in words])
    network = reader.train(table, examples, stand_ins, epochs)
    with torch.no_grad():
        export(words, vectors, table(torch.arange(len(words))), network)
        write_probes(network, row_of)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--cache", type=Path, default=corpus.ROOT / "target/training")
    parser.add_argument("--epochs", type=int, default=12)
    args = parser.parse_args()
    torch.manual_seed(0)
    sources = polarity.with_negations(corpus.load(args.data, args.cache))
    build(args.data, args.cache, sources, args.epochs)


if __name__ == "__main__":
    main()

"""Compares `support` and `aspect` with the labels of Hu and Liu (2004) and Ding et al. (2008)."""

import re
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from nltk.stem.porter import PorterStemmer
from scipy.stats import spearmanr

from harness import DATA, Json, json_lines, subsumm

STEMMER = PorterStemmer()
Stems = tuple[str, ...]


@dataclass
class Product:
    name: str
    texts: list[str]
    # The reviews that judge each aspect, by its stems and the sign of the judgement.
    labels: dict[tuple[Stems, str], set[int]]

    def count(self, aspect: Stems, sign: str) -> int:
        """How many reviews have a label of this sign that names the aspect's first word."""
        return len(
            set().union(
                *(r for (s, own), r in self.labels.items() if own == sign and aspect[0] in s)
            )
        )

    def most_discussed(self) -> list[Stems]:
        reviews: dict[Stems, set[int]] = defaultdict(set)
        for (aspect, _), judging in self.labels.items():
            reviews[aspect] |= judging
        return sorted(reviews, key=lambda aspect: (-len(reviews[aspect]), aspect))[:5]


@dataclass
class Result:
    points: int
    labelled_points: int
    correlation: float
    correlation_with_unlabelled: float
    found: float
    found_without_verdict: float


def stems(text: str) -> Stems:
    return tuple(STEMMER.stem(word) for word in re.findall(r"[a-z0-9]+", text.lower()))


def read(path: Path) -> Product:
    product = Product(path.stem, [], defaultdict(set))
    for review, block in enumerate(path.read_text(errors="replace").split("[t]")[1:]):
        lines = [line.split("##", 1) for line in block.splitlines() if "##" in line]
        product.texts.append(" ".join(text.strip() for _, text in lines))
        for labels, _ in lines:
            for aspect, sign in re.findall(r"([^,\[\]]+)\[([+-])", labels):
                product.labels[stems(aspect), sign].add(review)
    return product


def products(folders: str) -> list[Product]:
    """Two of the fourteen files mark no boundaries between reviews, and so have no counts."""
    paths = sorted((DATA / "sentiment").glob(f"{folders}/*.txt"))
    return [product for product in map(read, paths) if len(product.texts) > 1]


def names(points: list[Json], aspect: Stems) -> bool:
    """Whether a point has the aspect's first word, as "picture" of "picture quality"."""
    return any(aspect[0] in stems(point["aspect"]) + stems(point["text"]) for point in points)


def measure(products: list[Product]) -> Result:
    inputs = [{"id": product.name, "reviews": product.texts} for product in products]
    counts, found, found_in_points = [], [], []
    for product, summary in zip(
        products, subsumm("summarize", "-", stdin=json_lines(inputs)), strict=True
    ):
        for section, sign in [("pros", "+"), ("cons", "-")]:
            counts += [
                (p["support"], product.count(stems(p["aspect"]), sign)) for p in summary[section]
            ]
        points = summary["pros"] + summary["cons"]
        found += [names(points + summary["verdict"], aspect) for aspect in product.most_discussed()]
        found_in_points += [names(points, aspect) for aspect in product.most_discussed()]
    labelled = [pair for pair in counts if pair[1] > 0]
    return Result(
        points=len(counts),
        labelled_points=len(labelled),
        correlation=float(spearmanr(labelled).statistic),
        correlation_with_unlabelled=float(spearmanr(counts).statistic),
        found=sum(found) / len(found),
        found_without_verdict=sum(found_in_points) / len(found),
    )


if __name__ == "__main__":
    for folders in sys.argv[1:] or ["product_reviews_1", "product_reviews_2", "product_reviews_*"]:
        print(folders, measure(products(folders)))

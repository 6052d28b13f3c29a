"""Times SubSumm beside its peers. Ours are whole commands; theirs leave out start-up and I/O."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from rouge_score.rouge_scorer import RougeScorer
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from harness import RELEASE, ROUGE_KINDS, Json, entities, json_lines, real_pairs, run

PRODUCTS = 100
PAIRS = 10_000


class Tokenizer:
    """The two NLTK tokenizers that sumy uses, without the abbreviation list that it downloads."""

    sentences = PunktSentenceTokenizer()
    words = NLTKWordTokenizer()

    def to_sentences(self, paragraph: str) -> list[str]:
        return list(self.sentences.tokenize(paragraph))

    def to_words(self, sentence: str) -> list[str]:
        return [word for word in self.words.tokenize(sentence) if word[0].isalpha()]


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    def once() -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


def compare(name: str, peer: str, work: str, ours: float, theirs: float) -> None:
    print(f"{work}: {name} {ours:.3f} s, {peer} {theirs:.1f} s, {theirs / ours:.0f} times as fast")


def key_points(products: list[Json]) -> None:
    lexrank = LexRankSummarizer(Stemmer("english"))
    lexrank.stop_words = get_stop_words("english")
    texts = ["\n\n".join(review["text"] for review in product["reviews"]) for product in products]
    theirs = seconds(lambda: [lexrank(PlaintextParser(t, Tokenizer()).document, 3) for t in texts])
    lines = json_lines(products)
    ours = seconds(lambda: run("subsumm", "summarize", "-", stdin=lines, threads=1), repeats=5)
    compare("key points", "sumy's LexRank", f"{len(products)} products", ours, theirs)


def rouge(pairs: list[tuple[str, str]]) -> None:
    scorer = RougeScorer(list(ROUGE_KINDS), use_stemmer=True)
    theirs = seconds(lambda: [scorer.score(reference, candidate) for candidate, reference in pairs])
    lines = json_lines(pairs)
    ours = seconds(lambda: run("examples/rouge", stdin=lines), repeats=5)
    compare("ROUGE", "rouge-score", f"{len(pairs):,} pairs", ours, theirs)


def one_entity(reviews: list[Json], repeats: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path, memory = Path(folder, "reviews.jsonl"), Path(folder, "memory")
        path.write_bytes(json_lines([{"id": "one", "reviews": reviews}]))
        command: list[str | Path] = [
            "time",
            "-f",
            "%M",
            "-o",
            memory,
            RELEASE / "subsumm",
            "summarize",
            path,
        ]
        taken = seconds(lambda: subprocess.check_output(command), repeats)
        peak = int(memory.read_text()) // 1024
    print(f"one entity of {len(reviews):,} reviews: {taken * 1000:,.0f} ms, {peak} MB")
    return taken


def main() -> None:
    products, pairs = entities("amasum/test.jsonl.zst"), real_pairs(PAIRS)
    reviews = [review for product in products for review in product["reviews"]]
    one_entity(reviews[:100], repeats=21)
    small, large = one_entity(reviews[:10_000], repeats=5), one_entity(reviews[:100_000], repeats=5)
    print(f"ten times the reviews take {large / small:.1f} times as long")

    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("On one core:")
    key_points(products[:PRODUCTS])
    rouge(pairs)


if __name__ == "__main__":
    main()

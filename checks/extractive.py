"""Prints the ROUGE-1 of WGRA, LexRank, TextRank and sumy's LexRank, at one length."""

import tempfile
from pathlib import Path
from typing import Any

from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from harness import Json, entities, json_lines, subsumm

# Each with how many of its entities sumy gets: it takes 0.4 s for one of AmaSum's.
CORPORA = {
    "amasum/test.jsonl.zst": 150,
    "summaries/opinosis.jsonl": 51,
    "summaries/rotten-tomatoes-5.jsonl.zst": 3731,
}
WORDS = 32


class Tokenizer:
    """The two NLTK tokenizers that sumy uses, without the abbreviation list that it downloads."""

    sentences = PunktSentenceTokenizer()
    words = NLTKWordTokenizer()

    def to_sentences(self, paragraph: str) -> list[str]:
        return list(self.sentences.tokenize(paragraph))

    def to_words(self, sentence: str) -> list[str]:
        return [word for word in self.words.tokenize(sentence) if word[0].isalpha()]


LEXRANK = LexRankSummarizer(Stemmer("english"))
LEXRANK.stop_words = get_stop_words("english")


def sumy_lexrank(entity: Json) -> Json:
    """A verdict of the best sentences that fit into the same budget as ours."""

    def fitting(ranked: list[Any]) -> list[Any]:
        room, chosen = WORDS, []
        for info in ranked:
            if (length := len(str(info.sentence).split())) <= room:
                room -= length
                chosen.append(info)
        return chosen

    text = "\n\n".join(review["text"] for review in entity["reviews"])
    sentences = LEXRANK(PlaintextParser(text, Tokenizer()).document, fitting)
    return {"id": entity["id"], "verdict": [{"text": str(own)} for own in sentences]}


def rouge(some: list[Json], *options: str | Path) -> dict[str, str]:
    rows = subsumm("evaluate", "-", *options, stdin=json_lines(some))
    return {
        row["section"]: f"{100 * row['rouge1']['mean']:.2f} ({row['words']:.0f})" for row in rows
    }


def main() -> None:
    print(f"ROUGE-1 (mean words), with at most {WORDS} words a section")
    for name, count in CORPORA.items():
        whole = entities(name)
        print(f"{name}: {len(whole)} entities")
        for method in ("wgra", "lexrank", "textrank"):
            print(" ", method, rouge(whole, f"--method={method}", f"--words={WORDS}"))
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(json_lines(list(map(sumy_lexrank, whole[:count]))))
            theirs = rouge(whole[:count], "--predictions", file.name)["verdict"]
        ours = rouge(whole[:count], "--method=lexrank", f"--words={WORDS}")["verdict"]
        print(f"  verdicts of the first {count}: our LexRank {ours}, sumy's {theirs}", flush=True)


if __name__ == "__main__":
    main()

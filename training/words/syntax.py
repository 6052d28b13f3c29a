"""Parts of speech from spaCy, in the library's few classes, and negated copies of clauses."""

import random
from functools import cache
from pathlib import Path

import spacy
from spacy.tokens import Doc, Token

from cache import resumable_map
from corpus import Clause

TAGS = [
    "noun", "adjective", "comparative", "adverb", "verb", "present", "past", "participle",
    "gerund", "auxiliary", "determiner", "pronoun", "preposition", "particle", "conjunction",
    "number", "other",
]  # fmt: skip
PENN = {
    "noun": "NN NNS NNP NNPS",
    "adjective": "JJ JJS AFX",
    "comparative": "JJR RBR",
    "adverb": "RB RBS",
    "verb": "VB VBP",
    "present": "VBZ",
    "past": "VBD",
    "participle": "VBN",
    "gerund": "VBG",
    "auxiliary": "MD",
    "determiner": "DT PDT PRP$",
    "pronoun": "PRP EX",
    "preposition": "IN TO",
    "particle": "RP",
    "conjunction": "CC",
    "number": "CD",
}
CLASS_OF = {tag: TAGS.index(name) for name, tags in PENN.items() for tag in tags.split()}


@cache
def tagger() -> spacy.language.Language:
    return spacy.load("en_core_web_sm", exclude=["parser", "ner"])


def parse(clauses: list[Clause]) -> list[Doc]:
    texts = (" ".join(clause.tokens) + " ." for clause in clauses)
    return list(tagger().pipe(texts, batch_size=512))


def class_of(token: Token) -> int:
    if token.tag_ in ("VBZ", "VBP", "VBD") and token.lemma_ in ("be", "have", "do"):
        return TAGS.index("auxiliary")
    return CLASS_OF.get(token.tag_, TAGS.index("other"))


def tag(clauses: list[Clause], cache: Path) -> list[list[int]]:
    """A class for each token. Where spaCy splits one ("it's"), the first part decides."""

    def run(batch: list[tuple[str, ...]]) -> list[list[int]]:
        docs = parse([Clause("", tokens) for tokens in batch])
        return [
            [class_of(t) for t in doc[:-1] if t.i == 0 or doc[t.i - 1].whitespace_] for doc in docs
        ]

    return resumable_map(cache / "tags.jsonl", [c.tokens for c in clauses], run, batch_size=8192)


def with_other_subjects(
    clauses: list[Clause], tags: list[list[int]]
) -> list[tuple[Clause, list[int]]]:
    """From "it leaks badly" to "the lid leaks badly", "the lid leaks" and "leaks badly".

    spaCy takes the verbs of these for nouns, so they keep the tags that they had after "it".
    """
    rng = random.Random(0)
    determiner, noun, present = map(TAGS.index, ("determiner", "noun", "present"))
    modifiers = [TAGS.index(name) for name in ("adverb", "preposition", "particle")]
    parts = [
        clause.tokens[1]
        for clause, own in zip(clauses, tags, strict=True)
        if clause.tokens[0] == "the" and clause.tokens[2:3] == ("is",) and own[1] == noun
    ]
    result = []
    for clause, own in zip(clauses, tags, strict=True):
        if clause.tokens[0] != "it" or own[1:2] != [present] or len(own) > 6:
            continue
        stands_alone = len(own) == 2 or own[2] in modifiers
        variants = [(clause.tokens[1:], own[1:])] if len(own) > 2 else []
        for end in [len(own)] * 2 + [2] * (3 * stands_alone):
            subject = (rng.choice(["the", "the", "the", "its"]), rng.choice(parts))
            variants.append((subject + clause.tokens[1:end], [determiner, noun, *own[1:end]]))
        result += [(Clause(" ".join(tokens), tokens), new) for tokens, new in variants]
    return result


def negate(doc: Doc, rng: random.Random) -> str | None:
    """The clause with its first verb negated. Reviews praise by denying: "it doesn't leak"."""
    if any(token.lemma_ in ("not", "no", "never") for token in doc):
        return None
    for token in doc:
        verb, stem = token.text, token.lemma_
        if verb in ("is", "are", "was", "were"):
            choices = [f"{verb} not", f"{verb}n't", f"{verb}n't too", f"{verb} never"]
        elif token.tag_ == "VBZ" and stem != "be":
            choices = [f"doesn't {stem}", f"does not {stem}", f"never {verb}", f"won't {stem}"]
        elif token.tag_ == "VBP" and stem != "be" and doc[0].text not in ("i", "we"):
            choices = [f"don't {stem}", f"do not {stem}", f"never {verb}", f"won't {stem}"]
        elif token.tag_ == "VBD" and stem != "be":
            choices = [f"didn't {stem}", f"did not {stem}", f"never {verb}", f"hasn't {verb}"]
        else:
            continue
        return f"{doc[: token.i].text} {rng.choice(choices)} {doc[token.i + 1 : -1].text}".strip()
    return None


def negated(clauses: list[Clause]) -> list[str]:
    rng = random.Random(0)
    return [text for doc in parse(clauses) if (text := negate(doc, rng))]

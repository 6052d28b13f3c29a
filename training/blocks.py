"""Blocks of similar statements and clauses, in which a model judged every pair."""

from dataclasses import dataclass

import corpora
from lessons import DATA, Clause


@dataclass
class Block:
    statements: list[Clause]
    clauses: list[Clause]


def statement(text: str, kind: str, fault: str) -> Clause:
    if fault == "bad":
        return Clause(text, "block", is_alone=False)
    return Clause(text, "block", kind, is_alone=None if fault else True, is_specific=not fault)


def read(texts: list[str]) -> list[Block]:
    """`texts` has the statements and clauses for which the file's keys stand."""
    known = {corpora.key(text): text for text in texts}
    blocks = []
    for line in (DATA / "blocks.txt").read_text().splitlines():
        kind, *lists = line.split(" | ")
        statements, clauses = (
            [entry.partition(":")[::2] for entry in own.split()] for own in lists
        )
        lettered = {
            chr(ord("a") + at): statement(known[key], kind, fault)
            for at, (key, fault) in enumerate(statements)
            if key in known
        }
        block = Block(list(lettered.values()), [])
        for key, letters in (entry for entry in clauses if entry[0] in known):
            says = [lettered[letter].text for letter in letters if letter in lettered]
            block.clauses.append(Clause(known[key], "block", kind if says else None, says=says))
        if block.statements and block.clauses:
            blocks.append(block)
    return blocks

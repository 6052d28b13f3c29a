"""Reads the model-written lessons, whose format is in data/README.md. As a command, checks them."""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

DATA = Path(__file__).parent / "data"
KINDS = {"+": "praise", "-": "complaint", "?": "request", ".": "none", "o": "other"}
HARMS = ["fire", "shock", "injury", "illness", "fraud"]
HARM = rf"(?: !({'|'.join(HARMS)}))?"
STATEMENT = re.compile(rf"= ([-+?])(\w+){HARM}(?: < ([\w, ]+?))?{HARM} \| ([^|]+) \| ([^|]+)")
LABELLED = re.compile(rf"(?:([-+?])\[([^\]]+)\]|([-+?.o])|[-+?]?([\w,]+)){HARM} (.+)")


@dataclass
class Clause:
    """A text with what is known of it. `None` is not known."""

    text: str
    source: str
    kind: str | None = None
    topics: list[str] | None = None
    says: list[str] | None = None
    harm: str | None = None
    # Whether it could be published by itself, and then whether it is a whole sentence.
    is_alone: bool | None = None
    is_sentence: bool | None = None
    is_specific: bool | None = None


def table(file: str, separator: str) -> list[list[str]]:
    lines = (DATA / file).read_text().splitlines()
    return [
        [cell.strip() for cell in line.split(separator, 1)] for line in lines if separator in line
    ]


RENAMED = {name: better for name, better in table("names.txt", "=")}
UNFIT = {text: fault for fault, text in table("unfit-statements.txt", " ")}
REWORDINGS = {text: others.split(" | ") for text, others in table("rewordings.txt", " | ")}
IS_NAME = {phrase: sign == "+" for sign, phrase in table("phrases.txt", " ")}


def labelled(
    text: str, source: str, sign: str, topics: list[str], says: list[str] | None, harm: str
) -> Clause:
    """A clause of which all is known. `text` starts with its stars."""
    stars = len(text) - len(text.lstrip("*"))
    topics = list(dict.fromkeys(filter(None, (RENAMED.get(name, name) for name in topics))))
    is_vague = not topics or bool(says and all(UNFIT.get(said) == "vague" for said in says))
    clause = Clause(text.lstrip("* "), source, KINDS[sign], topics, says, harm, stars > 0)
    clause.is_sentence = stars > 1 if stars else None
    clause.is_specific = not is_vague if sign in "+-?" else None
    return clause


@dataclass
class Review:
    stars: float | None
    clauses: list[Clause] = field(default_factory=list)


@dataclass
class Business:
    name: str
    statements: dict[str, Clause] = field(default_factory=dict)
    clauses: list[Clause] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)
    not_topics: list[str] = field(default_factory=list)


def names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def saying(text: str, source: str, statements: list[Clause]) -> Clause:
    """A clause that has the labels of the statements that it says."""
    topics = list(dict.fromkeys(topic for s in statements for topic in s.topics or []))
    says = list(dict.fromkeys(said for s in statements for said in s.says or []))
    harm = next((s.harm for s in statements if s.harm), "")
    sign = next(sign for sign, kind in KINDS.items() if kind == statements[0].kind)
    return labelled(text, source, sign, topics, says, harm)


def read_statements(lines: list[str], source: str) -> dict[str, Clause]:
    statements, parents = {}, {}
    for match in filter(None, map(STATEMENT.fullmatch, lines)):
        sign, key, harm, implied, late_harm, topics, text = match.groups()
        if key in statements:
            raise ValueError(f"{source}: the key {key} is used twice")
        text, harm = text.rstrip(". "), harm or late_harm or ""
        statements[key] = labelled("**" + text, source, sign, names(topics.lower()), [text], harm)
        parents[key] = names(implied or "")
    for key, statement in statements.items():
        implied = [key]
        for known in implied:
            if known not in parents:
                raise ValueError(f"{source}: {key} implies {known}, which is no key")
            implied += [parent for parent in parents[known] if parent not in implied]
        statement.says = [statements[known].text for known in implied]
    return statements


def read_labelled(line: str, business: Business) -> Clause:
    match = LABELLED.fullmatch(line)
    if not match:
        raise KeyError("a label")
    sign, topics, bare, keys, harm, text = match.groups()
    if keys:
        clause = saying(text, business.name, [business.statements[key] for key in names(keys)])
    else:
        clause = labelled(text, business.name, sign or bare, names((topics or "").lower()), [], "")
    clause.harm = harm or clause.harm
    return clause


def read(path: Path) -> Business:
    lines = [line.strip() for line in path.read_text().splitlines()]
    business = Business(path.stem, statements=read_statements(lines, path.stem))
    under: Clause | Review | None = None
    faults = []
    for number, line in enumerate(lines, 1):
        try:
            if not line or line.startswith("# "):
                continue
            if line.startswith("not topics:"):
                business.not_topics += names(line.removeprefix("not topics:").lower())
            elif match := STATEMENT.fullmatch(line):
                under = business.statements[match[2]]
            elif re.fullmatch(r"@( [1-5])?", line):
                under = Review(float(line[1:]) if line[1:] else None)
                business.reviews.append(under)
            elif under is None or line.startswith("= "):
                raise KeyError("a statement")
            elif isinstance(under, Review):
                under.clauses.append(read_labelled(line, business))
            else:
                business.clauses.append(saying(line, business.name, [under]))
        except KeyError as error:
            faults.append(f"{path}:{number}: cannot find {error} in: {line}")
    if faults:
        raise ValueError("\n".join(faults))
    return business


if __name__ == "__main__":
    for business in map(read, map(Path, sys.argv[1:])):
        count = len(business.clauses) + sum(len(review.clauses) for review in business.reviews)
        print(f"{business.name}: {len(business.statements)} statements, {count} clauses")

"""Draws training batches: clauses, and the statements and topic names to ask about them."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from blocks import Block
from lessons import IS_NAME, RENAMED, REWORDINGS, UNFIT, Business, Clause

FROM_BUSINESS, BUSINESSES, IMPLIED, STRANGERS = 48, 2, 12, 4
NAMES, PHRASES, BLOCKS = 8, 20, 2
# Users name the same topics in other words.
OTHER_NAMES = {
    "customer service": ["service", "staff", "support", "customer support"],
    "price": ["value for money", "cost", "prices", "pricing", "value"],
    "atmosphere": ["ambience", "ambiance", "vibe"],
    "quality": ["build quality", "construction", "workmanship"],
    "screen": ["display"], "battery life": ["battery"], "delivery": ["shipping"],
    "ease of use": ["usability", "user experience", "convenience"],
    "reliability": ["bugs", "faults", "stability"], "appearance": ["design", "looks", "style"],
    "size and fit": ["size", "fit", "sizing"], "account access": ["login", "account"],
    "discounts": ["offers", "promotions", "deals"], "setup": ["installation"],
    "sound quality": ["sound", "audio"], "selection": ["choice", "variety"],
    "food": ["food quality", "meals"], "drinks": ["beverages"], "cleanliness": ["hygiene"],
}  # fmt: skip
for variant, usual in RENAMED.items():
    OTHER_NAMES.setdefault(usual, [usual]).append(variant)


@dataclass
class Batch:
    clauses: list[Clause]
    statements: list[Clause]
    topics: list[str]
    # What the network reads in the place of each topic.
    topic_texts: list[str]
    # Phrases, and whether each could name a topic.
    phrases: dict[str, bool]
    blocks: list[Block]
    # What it reads in the place of some statements.
    reworded: dict[str, str]


def all_clauses(business: Business) -> list[Clause]:
    return business.clauses + [clause for review in business.reviews for clause in review.clauses]


def mistyped(text: str, draw: random.Random) -> str:
    at = draw.randrange(1, len(text) - 2)
    return draw.choice(
        [text[:at] + text[at + 1 :], text[:at] + text[at + 1] + text[at] + text[at + 2 :]]
    )


def run_on(one: Clause, other: Clause, draw: random.Random) -> Clause:
    """Two clauses that the splitter failed to part."""
    lead = other if one.kind == "none" else one
    text = one.text + draw.choice([" ", " and ", " and ", ", "]) + other.text
    topics, says = (one.topics or []) + (other.topics or []), None
    if all(own.says or not own.topics for own in (one, other)):
        says = (one.says or []) + (other.says or [])
    return replace(
        lead,
        text=text,
        topics=topics,
        says=says,
        harm=one.harm or other.harm,
        is_alone=False,
        is_sentence=None,
        is_specific=bool(one.is_specific or other.is_specific) if lead.kind != "none" else None,
    )


def varied(clauses: list[Clause], draw: random.Random) -> Iterator[Clause]:
    for clause in clauses:
        other, chance = draw.choice(clauses), draw.random()
        fits = (
            other is not clause and len(clause.text + other.text) < 130 and clause.kind != "other"
        )
        if chance < 0.25 and fits and other.kind in (clause.kind, "none"):
            first, second = draw.sample([clause, other], 2)
            yield run_on(first, second, draw)
        elif chance > 0.92 and len(clause.text) > 8:
            yield replace(clause, text=mistyped(clause.text, draw), is_alone=None)
        else:
            yield clause


def stray_phrase(clause: Clause, draw: random.Random) -> str:
    words = clause.text.lower().split()
    at = draw.randrange(len(words))
    return " ".join(words[at : at + draw.choice([1, 1, 2, 2, 3])])


def epoch(
    businesses: list[Business], implied: list[Clause], blocks: list[Block], draw: random.Random
) -> list[Batch]:
    uses = Counter(
        name for own in businesses for clause in all_clauses(own) for name in clause.topics or []
    )
    common = [name for name, _ in uses.most_common(80)]
    not_names = [name for own in businesses for name in own.not_topics if uses[name] < 10]
    not_names += [name for name, better in RENAMED.items() if not better] * 3
    listed = [statement for own in businesses for statement in own.statements.values()]
    parts = []
    for business in businesses:
        clauses = draw.sample(all_clauses(business), len(all_clauses(business)))
        count = max(1, round(len(clauses) / FROM_BUSINESS))
        parts += [(business, clauses[at::count]) for at in range(count)]
    draw.shuffle(parts)

    batches: list[Batch] = []
    judged = list(IS_NAME)
    blocks, count = draw.sample(blocks, len(blocks)), -(-len(parts) // BUSINESSES)
    for at in range(0, len(parts), BUSINESSES):
        clauses, statements = [], {own.text: own for own in draw.sample(listed, STRANGERS)}
        for business, own in parts[at : at + BUSINESSES]:
            clauses += varied(own, draw)
            known = {statement.text: statement for statement in business.statements.values()}
            for clause in own:
                for text in clause.says or []:
                    free = Clause(
                        text,
                        clause.source,
                        clause.kind,
                        is_alone=True,
                        is_sentence=True,
                        is_specific=UNFIT.get(text) != "vague",
                    )
                    statements[text] = known.get(text, free)
        clauses += draw.sample(implied, IMPLIED)
        topics = sorted(
            {name for clause in clauses for name in clause.topics or []}
            | set(draw.sample(common, NAMES))
        )
        texts = [
            draw.choice(OTHER_NAMES.get(name, [name])) if draw.random() < 0.35 else name
            for name in topics
        ]
        strays = [stray_phrase(clause, draw) for clause in draw.sample(clauses, 3)]
        phrases = {
            phrase: False
            for phrase in strays + draw.sample(not_names, 3)
            if not uses[phrase] + uses[phrase + "s"] > 9
        }
        phrases |= {
            phrase: IS_NAME[phrase] or uses[phrase] > 9
            for phrase in draw.sample(judged, min(len(judged), PHRASES))
        }
        own_blocks = blocks[len(batches) :: count][:BLOCKS]
        asked = [*statements, *(own.text for block in own_blocks for own in block.statements)]
        reworded = {
            text: draw.choice(REWORDINGS[text])
            for text in asked
            if text in REWORDINGS and draw.random() < 0.4
        }
        batches.append(
            Batch(clauses, list(statements.values()), topics, texts, phrases, own_blocks, reworded)
        )
    return batches

"""Lessons from public corpora: model-labelled clauses, and what their own labels imply."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import corpora
import lessons
from lessons import DATA, HARMS, Business, Clause, Review, names

LABEL = re.compile(r"([-+?.o])(\**)(?:!(\w+))?(.*)")
SIDES = {"pos": "praise", "neg": "complaint"}
# The corpora's categories that mean one of our topics.
CATEGORIES = {
    "food": "food", "food_drinks quality": "food", "service": "customer service",
    "staff": "customer service", "service general": "customer service", "ambiance": "atmosphere",
    "ambience": "atmosphere", "noise": "noise", "price": "price", "prices": "price",
    "location general": "location", "cleanliness": "cleanliness", "comfort": "comfort",
    "battery": "battery life", "camera": "camera", "display": "screen", "software": "software",
    "os": "software", "phone operation_performance": "performance", "cpu": "performance",
    "usability": "ease of use", "connectivity": "connectivity", "delivery": "delivery",
    "Sound": "sound quality", "Comfort": "comfort", "Feel_Comfort": "comfort",
    "Size_Fit": "size and fit", "Size": "size and fit", "Quality": "quality",
    "Build_Quality": "quality", "Ease_of_use": "ease of use", "Connectivity": "connectivity",
    "Looks": "appearance", "Look": "appearance", "Customer_service": "customer service",
    "Customer_Service": "customer service", "Noise": "noise", "Battery": "battery life",
    "Price": "price", "Durability": "durability", "Weight": "portability",
}  # fmt: skip


def clause(text: str, label: str, source: str) -> Clause:
    match = LABEL.fullmatch(label)
    assert match, label
    sign, stars, harm, rest = match.groups()
    topics, *says = rest.split("|")
    says = [said.strip().rstrip(".") for said in says if said.strip()]
    harm = harm if harm in HARMS else ""
    return lessons.labelled(stars + " " + text, source, sign, names(topics.lower()), says, harm)


def labelled(reviews: list[dict[str, Any]]) -> list[Business]:
    """The reviews that `data/labelled` covers, and single clauses that might report harm."""
    found = []
    for path in sorted((DATA / "labelled").glob("*.txt")):
        labels = dict(line.split(" ", 1) for line in path.read_text().splitlines())
        business = Business(f"public {path.stem}")
        seen: set[str] = set()
        for review in (review for review in reviews if review["domain"] == path.stem):
            keys = [corpora.key(text) for text in review["clauses"]]
            if sum(key in labels for key in keys) >= 0.7 * len(keys) and not seen.issuperset(keys):
                seen.update(keys)
                pairs = zip(review["clauses"], keys, strict=True)
                clauses = [
                    clause(text, labels[key], business.name) for text, key in pairs if key in labels
                ]
                business.reviews.append(Review(review.get("stars"), clauses))
        if path.stem == "harm":
            texts = sorted({text for review in reviews for text in review["clauses"]})
            business.clauses = [
                clause(text, labels[key], business.name)
                for text in texts
                if (key := corpora.key(text)) in labels
            ]
        found.append(business)
    return found


def topic(category: str | None) -> list[str]:
    parts = [category, *category.split()] if category else []
    return [CATEGORIES[part] for part in parts if part in CATEGORIES][:1]


def implied(data: Path, reviews: list[dict[str, Any]]) -> list[Clause]:
    """Clauses of which a corpus gives the side, or some of the topics."""
    found = {}
    for review in reviews:
        about = defaultdict(list)
        for opinion in review.get("opinions", []):
            phrase = opinion.get("phrase")
            places = [text for text in review["clauses"] if not phrase or phrase in text]
            if len(places) == 1:
                about[places[0]].append(opinion)
        if review["corpus"] in ("pros-cons", "uci-sentences") and len(review["clauses"]) == 1:
            about[review["clauses"][0]].append({"polarity": review["label"]})
        for text, opinions in about.items():
            side, *others = {opinion["polarity"] for opinion in opinions}
            topics = [name for opinion in opinions for name in topic(opinion.get("category"))]
            if side in SIDES and not others:
                found[text] = Clause(text, review["domain"], SIDES[side], topics or None)
    for row in corpora.rows(data / "opinions/train/oposum.jsonl.zst"):
        if topics := topic(row["label"]):
            found[row["text"]] = Clause(row["text"], row["domain"], topics=topics)
    return list(found.values())

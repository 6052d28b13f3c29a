"""Draws sheets of real exports' summaries to label by `rubric.md`, and counts the labels."""

import argparse
import csv
import json
import random
from collections import defaultdict
from pathlib import Path

from harness import DATA, Json, json_lines, subsumm

UNHAPPY, BACKERS, REVIEWS, LONGEST = 100, 60, 40, 1500
SECTIONS = {"pros": "P", "cons": "C", "requests": "R"}
GLASSDOOR = ("glassdoor.csv", ["pros", "cons"], "score_overall", 5, "company")
DRUGS = ("drugs.tsv", ["benefitsReview", "sideEffectsReview"], "rating", 10, "condition")
# A file, its text, its ratings and their top, what groups its rows, and which group by size.
ENTITIES = [
    ("airline.csv", ["ReviewHeader", "ReviewBody"], "OverallRating", 10, "", 0),
    ("google-play.csv", ["content"], "score", 5, "", 0),
    ("alexa.tsv", ["verified_reviews"], "rating", 5, "", 0),
    ("instruments.csv", ["summary", "reviewText"], "overall", 5, "", 0),
    ("booking.csv", ["Positive_Review", "Negative_Review"], "Reviewer_Score", 10, "", 0),
    *((*GLASSDOOR, rank) for rank in range(4)),
    (*DRUGS, 0),
]


def entity(file: str, texts: list[str], rating: str, top: int, by: str, rank: int) -> Json:
    groups = defaultdict(list)
    with open(DATA / "exports" / file, encoding="utf-8-sig", newline="") as opened:
        for row in csv.DictReader(
            opened, delimiter="\t" if file.endswith("tsv") else ",", restval=""
        ):
            is_rated = row[rating].replace(".", "").isdigit()
            stars = 1 + (float(row[rating]) - 1) * 4 / (top - 1) if is_rated else None
            text = "\n\n".join(row[column].strip() for column in texts)
            groups[row.get(by, "")].append({"text": text, "rating": stars})
    if by:
        groups.pop("", None)
    reviews = sorted(groups.values(), key=len, reverse=True)[rank]
    return {"id": f"{Path(file).stem}-{rank + 1}", "reviews": reviews}


def shown(review: Json) -> str:
    return " ".join(review["text"].split())


def sheets(own: Json, summary: Json, rng: random.Random) -> tuple[list[str], list[str], Json]:
    """The unhappy reviews, the summary with what is to be labelled, and the key."""
    reviews = own["reviews"]
    readable = [at for at, review in enumerate(reviews) if shown(review) and review["rating"]]
    rng.shuffle(readable)
    unhappy = [at for at in readable if reviews[at]["rating"] <= 2.5][:UNHAPPY]
    # Where too few are unhappy, the lowest rated of the rest fill up.
    unhappy += sorted(
        (at for at in readable if at not in unhappy), key=lambda at: reviews[at]["rating"]
    )[: UNHAPPY - len(unhappy)]
    points = {
        f"{letter}{at}": point
        for section, letter in SECTIONS.items()
        for at, point in enumerate(summary[section], 1)
    }

    sheet = ["Verdict: " + " ".join(point["text"] for point in summary["verdict"])]
    sheet += [
        "Topics: "
        + "; ".join(
            f"{topic['name']} (+{len(topic['praise'])} -{len(topic['complaints'])})"
            for topic in summary["topics"]
        )
    ]
    sheet += [f"Alert: {point['text']} ({point['support']})" for point in summary["alerts"]]
    sheet += [f"{name} {point['text']} ({point['support']})" for name, point in points.items()]
    pairs = [(point, quote) for point in points.values() for quote in point["evidence"]]
    drawn = rng.sample(pairs, min(BACKERS, len(pairs)))
    for number, (point, quote) in enumerate(drawn, 1):
        sheet += [
            "",
            f"B{number} {point['text']}",
            f"  clause: {quote['quote']!r}",
            f"  review: {shown(reviews[quote['review']])[:LONGEST]}",
        ]
    sample = rng.sample(readable, min(REVIEWS, len(readable)))
    sheet += [f"\nV{number} {shown(reviews[at])}" for number, at in enumerate(sample, 1)]
    key = {
        "backers": len(drawn),
        "topics": len(summary["topics"]),
        "sample": sample,
        "points": {name: point["backers"] for name, point in points.items()},
    }
    return [shown(reviews[at])[:LONGEST] for at in unhappy], sheet, key


def draw(folder: Path, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    entities = [entity(*arguments) for arguments in ENTITIES]
    summaries = subsumm("summarize", "-", "--quotes", "all", stdin=json_lines(entities))
    for own, summary in zip(entities, summaries, strict=True):
        unhappy, sheet, key = sheets(own, summary, random.Random(seed))
        (folder / f"{own['id']}.unhappy.txt").write_text("\n\n".join(unhappy) + "\n")
        (folder / f"{own['id']}.summary.txt").write_text("\n".join(sheet) + "\n")
        (folder / f"{own['id']}.key.json").write_text(json.dumps(key))


def count(folder: Path) -> None:
    marks: dict[str, list[bool]] = defaultdict(list)

    def add(measure: str, total: int, faults: list[str]) -> None:
        marks[measure] += [True] * (total - len(faults)) + [False] * len(faults)

    for path in sorted(folder.glob("*.key.json")):
        key = json.loads(path.read_text())
        labels = json.loads(path.with_name(path.name.replace(".key.", ".labels.")).read_text())
        marks["main complaints in the summary"] += labels["found"]
        add("backers that say their point", key["backers"], labels["false_backers"])
        marks["reviews with a point that are among its backers"] += [
            key["sample"][int(review[1:]) - 1] in key["points"][name]
            for review, names in labels["says"].items()
            for name in names
        ]
        add("points on the right side", len(key["points"]), labels["wrong_side"])
        add("points that repeat no other", len(key["points"]), labels["repeats"])
        add("points that could be published", len(key["points"]), labels["unpublishable"])
        add("topic names that could be published", key["topics"], labels["bad_topics"])
        marks["verdicts that could be published"].append(labels["verdict"])
    for measure, values in marks.items():
        print(f"{measure}: {sum(values)} of {len(values)}, {sum(values) / len(values):.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["draw", "count"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.command == "draw":
        draw(options.folder, options.seed)
    else:
        count(options.folder)

"""Real names for the masked places of the complaint corpus, and sheets for a reader to label.

    python checks/complaints.py unmask complaints/test.jsonl.zst > real.jsonl
    python checks/complaints.py places complaints/test.jsonl.zst [OPTION...] > sheet.md
    python checks/complaints.py pairs complaints/train.jsonl.zst [OPTION...] > sheet.md

Options go to `subsumm complaints`. The questions are in `rubric.md`.
"""

import random
import re
import sys

from harness import Json, entities, json_lines, subsumm

SHEET = 100
CITIES = "杭州 成都 武汉 沈阳 西安 南京 青岛 合肥 洛阳 桂林 哈尔滨 石家庄 乌鲁木齐".split()
LOCAL = {
    "区": "西湖 武侯 江汉 铁西 雁塔 鼓楼 崂山 包河 涧西 七星 道里 裕华".split(),
    "县": "桐庐 金堂 法库 蓝田 长丰 栾川 阳朔 延寿 正定 淳安 大邑 周至".split(),
    "市": "建德 彭州 新民 胶州 巢湖 荔浦 尚志 晋州 崇州 平度 邛崃 莱西".split(),
}


def real_name(mask: re.Match[str]) -> str:
    letter, number, kind = ord(mask[1]) - ord("A"), mask[2], mask[3]
    names = LOCAL[kind] if number or kind != "市" else CITIES
    return names[(letter + int(number or 0)) % len(names)] + kind


def unmasked(name: str) -> list[Json]:
    def unmask(text: str) -> str:
        return re.sub(r"([A-M])(\d*)([市区县])", real_name, text).replace("西地省", "浙江省")

    return [
        {"id": report["id"], "title": unmask(report["title"]), "text": unmask(report["text"])}
        for report in entities(name)
    ]


def excerpt(report: Json) -> str:
    return " ".join(report["text"].split())[:700]


def places(reports: list[Json], options: list[str]) -> None:
    reports = random.Random(0).sample(reports, SHEET)
    lines = subsumm("complaints", "-", *options, stdin=json_lines(reports))
    for number, (report, line) in enumerate(zip(reports, lines, strict=True), 1):
        print(f"## {number}\nReport: {excerpt(report)}\nLine: {line['summary']}\n")


def pairs(reports: list[Json], options: list[str]) -> None:
    """Each pair is a grouped report and another of its group, so large groups do not swamp it."""
    by_id, rng = {str(report["id"]): report for report in reports}, random.Random(0)
    spots = subsumm("complaints", "-", "--hot-spots", *options, stdin=json_lines(reports))
    members = [(own, spot["ids"]) for spot in spots for own in spot["ids"]]
    drawn: dict[tuple[str, ...], None] = {}
    for own, group in rng.sample(members, len(members)):
        drawn[tuple(sorted([own, rng.choice([other for other in group if other != own])]))] = None
    for number, (own, other) in enumerate(list(drawn)[:SHEET], 1):
        print(f"## {number}\nA: {excerpt(by_id[own])[:350]}\nB: {excerpt(by_id[other])[:350]}\n")


if __name__ == "__main__":
    task, name, *options = sys.argv[1:]
    if task == "unmask":
        sys.stdout.buffer.write(json_lines(unmasked(name)))
    else:
        {"places": places, "pairs": pairs}[task](unmasked(name), options)

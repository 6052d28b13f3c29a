"""Times CUDA beside transformers in bf16, with seeded weights at the shapes of the base models.

`checks/gpu` runs it. Given `cpu`, it tries itself out on the processor.
"""

import csv
import json
import random
import shutil
import sys

import transformers as hf

from harness import RELEASE, ROOT
from race import JOB, WORK, Command, peer, race, report

SMALL_TOKENIZER = ROOT / "subsumm-models/tests/models/bart/tokenizer.json"


def save_models() -> None:
    sizes = {"layers": 6, "attention_heads": 12, "ffn_dim": 3072}
    shape = {f"{side}_{key}": sizes[key] for side in ("encoder", "decoder") for key in sizes}
    bart = hf.BartConfig.from_dict({"d_model": 768, **shape})
    roberta = hf.RobertaConfig.from_dict({"max_position_embeddings": 514, "num_labels": 5})
    hf.set_seed(0)
    hf.BartForConditionalGeneration(bart).save_pretrained(WORK / "seeded-bart")
    hf.RobertaForSequenceClassification(roberta).save_pretrained(WORK / "seeded-roberta")
    for name in ("seeded-bart", "seeded-roberta"):
        shutil.copy(SMALL_TOKENIZER, WORK / name)


def main(device: str = "cuda", products: str = "8") -> None:
    save_models()
    with (ROOT / "examples/kettle.csv").open() as file:
        texts = [max(row, key=len) for row in csv.reader(file)][1:]
    draw = random.Random(0).choices
    sets = [
        {
            "reviews": draw(texts, k=100),
            "picks": [draw(texts, k=10) for _ in range(3)],
            "target": "",
        }
        for _ in range(int(products))
    ]
    models = {name: str(WORK / f"seeded-{name}") for name in ("bart", "roberta")}
    JOB.write_text(json.dumps({**models, "tokens": 40, "products": sets}))
    contestants: dict[str, Command] = {
        "SubSumm f32": [RELEASE / "examples/timings", "infer", JOB, device, "f32"],
        "transformers": [*peer("transformers"), device],
    }
    report(f"Seconds a product on {device}", race(contestants, {}, 1))


if __name__ == "__main__":
    main(*sys.argv[1:])

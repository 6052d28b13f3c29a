"""Times key points beside BERTopic with DistilBERT, and our encoder beside ONNX Runtime's int8."""

import json
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy
import onnxruntime
import torch
from bertopic import BERTopic
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from safetensors.torch import load_file
from sentence_transformers import SentenceTransformer
from tokenizers import BertWordPieceTokenizer
from transformers import BertConfig, BertModel, pipeline

from compare import seconds
from harness import ROOT, entities, json_lines, run
from race import WORK

THREADS = 2
WORDS, LAYERS = (ROOT / f"subsumm-reader-{name}/model" for name in ("words", "layers"))
Timer = Callable[[], float]


class Exported(torch.nn.Module):
    """The embedded reader's encoder, in f32."""

    def __init__(self) -> None:
        super().__init__()
        config = BertConfig.from_json_file(LAYERS / "config.json")
        config._attn_implementation = "eager"
        self.bert = BertModel(config, add_pooling_layer=False)
        tensors = load_file(WORDS / "words.safetensors") | load_file(LAYERS / "layers.safetensors")
        for name in [name for name in tensors if name.endswith("_scale")]:
            tensors[name[:-6]] = tensors[name[:-6]] * tensors.pop(name)[:, None]
        self.bert.load_state_dict(tensors)

    def forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        return self.bert(input_ids).last_hidden_state.mean(1)


def export() -> Path:
    """Fused and quantised as ONNX Runtime's own tools do it."""
    WORK.mkdir(parents=True, exist_ok=True)
    plain, fused, rounded = (
        str(WORK / f"reader-{name}.onnx") for name in ("plain", "fused", "int8")
    )
    example, axes = (torch.ones(2, 8, dtype=torch.long),), {"input_ids": {0: "batch", 1: "tokens"}}
    torch.onnx.export(
        Exported().eval(),
        example,
        plain,
        input_names=["input_ids"],
        dynamic_axes=axes,
        dynamo=False,
    )
    optimize_model(plain, "bert", num_heads=12, hidden_size=384).save_model_to_file(fused)
    quantize_dynamic(
        fused, rounded, weight_type=QuantType.QInt8, extra_options={"DefaultTensorType": 1}
    )
    return Path(rounded)


def onnx_runtime(clauses: list[str]) -> Timer:
    """Batches hold clauses of one length, so nothing is padded. The best of three sizes is kept."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    session = onnxruntime.InferenceSession(export(), options)
    tokenizer = BertWordPieceTokenizer(str(WORDS / "vocab.txt"))
    tokenizer.enable_truncation(64)

    def encode(size: int) -> None:
        by_length: dict[int, list[list[int]]] = {}
        for found in tokenizer.encode_batch(clauses):
            by_length.setdefault(len(found.ids), []).append(found.ids)
        for rows in by_length.values():
            for at in range(0, len(rows), size):
                session.run(None, {"input_ids": numpy.array(rows[at : at + size])})

    best = min((16, 32, 128), key=lambda size: seconds(partial(encode, size)))
    return lambda: seconds(partial(encode, best))


def bertopic(clauses: list[str]) -> Timer:
    """Twenty topics over the clauses, and a side for each. A first run loads and compiles."""
    embedder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    sides = pipeline(
        "text-classification", "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    )

    def summarize() -> None:
        BERTopic(embedding_model=embedder, nr_topics=20).fit_transform(clauses)
        sides(sorted(clauses, key=len), batch_size=32)

    summarize()
    return lambda: seconds(summarize)


def race(work: str, peer: str, ours: Timer, theirs: Timer, count: int) -> None:
    rounds = [(ours(), theirs()) for _ in range(count)]
    own, other = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(
        f"{work}: SubSumm {own:.2f} s, {peer} {other:.2f} s, {other / own:.1f} times as fast",
        flush=True,
    )


def main() -> None:
    torch.set_num_threads(THREADS)
    [entity] = [
        own for own in entities("opinions/topics-test.jsonl.zst") if own["id"] == "fabsa-616"
    ]
    texts = json_lines([review["text"] for review in entity["reviews"]])
    lines = run("examples/clauses", stdin=texts).splitlines()
    clauses = [text for line in lines for text, _ in json.loads(line)]

    encoder = partial(
        run, "examples/reader_timings", stdin=json.dumps(clauses).encode(), threads=THREADS
    )
    race(
        f"{len(clauses):,} clauses",
        "ONNX Runtime int8",
        lambda: float(encoder()),
        onnx_runtime(clauses),
        3,
    )
    command = partial(run, "subsumm", "summarize", "-", stdin=json_lines([entity]), threads=THREADS)
    race("fabsa-616", "BERTopic and DistilBERT", lambda: seconds(command, 5), bertopic(clauses), 1)


if __name__ == "__main__":
    main()

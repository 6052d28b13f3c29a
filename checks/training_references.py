"""Records what PyTorch computes for the losses and for one LoRA step, for the Rust tests."""

import json
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F  # noqa: N812
import transformers as hf
from peft import PeftModel, get_peft_model_state_dict
from safetensors.torch import save_file

from harness import ROOT
from references import SMALL

LENGTHS = [3, 2, 4, 1, 3]
REVIEWS = ["The lid leaks all over the counter."]
PROS = "Boils water fast"


def ranking(scores: torch.Tensor, margin: float) -> torch.Tensor:
    gaps = range(1, len(scores))
    ones = [torch.ones(len(scores) - gap) for gap in gaps]
    losses = [
        F.margin_ranking_loss(scores[:-gap], scores[gap:], ones[gap - 1], margin=margin * gap)
        for gap in gaps
    ]
    return torch.stack(losses).sum()


def contrastive(logits: torch.Tensor, targets: torch.Tensor, lengths: list[int]) -> torch.Tensor:
    texts = (-F.cross_entropy(logits, targets, reduction="none")).split(lengths)
    return ranking(torch.stack([text.sum() / len(text) ** 2 for text in texts]), 0.05)


def write_losses() -> None:
    logits = (2 * torch.randn(sum(LENGTHS), 7)).requires_grad_()
    targets, first = torch.randint(7, [sum(LENGTHS)]), LENGTHS[0]
    losses: dict[str, Callable[[], torch.Tensor]] = {
        "cross-entropy": lambda: F.cross_entropy(logits, targets),
        "smoothed": lambda: F.cross_entropy(logits, targets, label_smoothing=0.1),
        "ranking": lambda: ranking(logits[:, 0], 0.05),
        "contrastive": lambda: contrastive(logits, targets, LENGTHS),
        "multi-task": lambda: (
            F.cross_entropy(logits[:first], targets[:first], label_smoothing=0.1)
            + 0.7 * contrastive(logits[first:], targets[first:], LENGTHS[1:])
        ),
    }
    recorded = {
        name: (loss().item(), torch.autograd.grad(loss(), logits)[0].flatten().tolist())
        for name, loss in losses.items()
    }
    inputs = {"logits": logits.tolist(), "targets": targets.tolist(), "lengths": LENGTHS}
    (ROOT / "subsumm-losses/tests/pytorch.json").write_text(
        json.dumps(inputs | {"losses": recorded}) + "\n"
    )


def write_lora_steps() -> None:
    """Two steps, since Adam's first shows only the signs of the gradients."""
    base: Any = hf.AutoModelForSeq2SeqLM.from_pretrained(SMALL / "bart", dropout=0.0)
    model: Any = PeftModel.from_pretrained(base, SMALL / "bart-lora", is_trainable=True).eval()
    for layer in model.modules():
        # The trainer's alpha is twice the rank. This keeps the adapter's effect as it was.
        if hasattr(layer, "lora_B"):
            layer.lora_B["default"].weight.data *= layer.scaling["default"] / 2
            layer.scaling["default"] = 2
    tokenizer = hf.TokenizersBackend(tokenizer_file=str(SMALL / "bart/tokenizer.json"))
    source, target = (
        tokenizer(text, return_tensors="pt").input_ids for text in (*REVIEWS, f"Pros: {PROS}")
    )
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer, losses = torch.optim.AdamW(trained, lr=0.01, weight_decay=0.1), []
    for _ in range(2):
        optimizer.zero_grad()
        loss = model(input_ids=source, labels=target).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 0.5)
        optimizer.step()
        losses.append(loss.item())
    tensors = get_peft_model_state_dict(model, save_embedding_layers=False)
    path = ROOT / "subsumm-train/tests/lora-steps.safetensors"
    save_file(tensors | {"losses": torch.tensor(losses)}, path)


if __name__ == "__main__":
    torch.manual_seed(0)
    write_losses()
    write_lora_steps()

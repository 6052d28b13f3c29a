"""What `transformers` and PEFT compute, written down for `subsumm-models/tests/parity.rs`.

Run by itself, it rebuilds the small seeded models in `subsumm-models/tests/models`.
"""

import csv
import json
import shutil
from pathlib import Path

import torch
import transformers as hf
from peft import LoraConfig, get_peft_model
from safetensors.torch import save_file
from tokenizers import BertWordPieceTokenizer, ByteLevelBPETokenizer, processors
from tokenizers.implementations import BaseTokenizer
from transformers import PreTrainedModel as Model
from transformers import PreTrainedTokenizerBase as Tokenizer

from harness import ROOT, Json

SMALL = ROOT / "subsumm-models/tests/models"
TEXTS = [
    "The lid leaks.",
    "It boils water fast and looks great on the counter, but the handle gets hot.",
    "Café crème: 10/10 <mask> </s> [SEP] 水壶很好",
]
SEARCHES: list[Json] = [
    {"num_beams": 1},
    {"num_beams": 4, "early_stopping": True, "no_repeat_ngram_size": 3, "length_penalty": 2.0},
    {"num_beams": 3, "early_stopping": False, "min_new_tokens": 12, "length_penalty": 0.5},
    {"num_beams": 5, "early_stopping": "never", "no_repeat_ngram_size": 2},
    {"num_beams": 2, "min_new_tokens": 9, "max_new_tokens": 9, "no_repeat_ngram_size": 1},
]


def encode(tokenizer: Tokenizer, text: str, limit: int) -> list[int]:
    return list(
        tokenizer(text, split_special_tokens=True, truncation=True, max_length=limit)["input_ids"]
    )


def write_logits(model: Model, tokenizer: Tokenizer, texts: list[str], folder: Path) -> None:
    """Each text's tokens and logits. BART is made to write the text after it."""
    tokens = [encode(tokenizer, text, 128) for text in texts]
    logits = []
    for source, target in zip(tokens, tokens[1:] + tokens[:1], strict=True):
        labels = {"labels": torch.tensor([target])} if model.config.is_encoder_decoder else {}
        with torch.no_grad():
            output = model.eval()(input_ids=torch.tensor([source]), **labels).logits
        logits.append(output.reshape(-1, output.shape[-1]))
    save_file({"logits": torch.cat(logits)}, folder / "expected.safetensors")
    (folder / "expected.json").write_text(json.dumps({"texts": texts, "tokens": tokens}) + "\n")


def write_searches(
    model: Model, tokenizer: Tokenizer, texts: list[str], searches: list[Json], folder: Path
) -> None:
    """The tokens that each search writes for each text, on top of the model's own settings."""
    cases = []
    for search in searches:
        for text in texts:
            source = torch.tensor([encode(tokenizer, text, model.config.max_position_embeddings)])
            tokens = model.eval().generate(source, **search)[0, 1:].tolist()
            cases.append({"text": text, "search": search, "tokens": tokens})
    (folder / "searches.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))


def sample_reviews() -> list[str]:
    with (ROOT / "examples/kettle.csv").open() as file:
        return [max(row, key=len) for row in csv.reader(file)][1:]


def stirred(model: Model) -> Model:
    """Biases start at zero and norms at one, which would hide a mistake in either."""
    for name, tensor in model.state_dict().items():
        if tensor.dim() == 1 or name == "final_logits_bias":
            tensor += 0.1 * torch.randn_like(tensor)
    return model


def save(model: Model, name: str, tokenizer: Tokenizer) -> Path:
    model.save_pretrained(SMALL / name)
    write_logits(model, tokenizer, TEXTS, SMALL / name)
    return SMALL / name


def small_bart(pieces: BaseTokenizer, tokenizer: Tokenizer) -> None:
    sizes = {"layers": 2, "attention_heads": 2, "ffn_dim": 40}
    shape: Json = {f"{side}_{key}": sizes[key] for side in ("encoder", "decoder") for key in sizes}
    config = hf.BartConfig(
        vocab_size=len(tokenizer), d_model=24, max_position_embeddings=128, init_std=0.2, **shape
    )
    bart = stirred(hf.BartForConditionalGeneration(config))
    bart.final_logits_bias[0, config.eos_token_id] = 2.2  # so that texts end at many lengths
    bart.generation_config.update(forced_bos_token_id=0, max_new_tokens=24)
    folder = save(bart, "bart", tokenizer)
    pieces.save(str(folder / "tokenizer.json"), pretty=False)
    write_searches(bart, tokenizer, sample_reviews()[:6], SEARCHES, folder)

    lora = LoraConfig(r=2, lora_alpha=3, target_modules="all-linear", init_lora_weights=False)
    adapted = get_peft_model(bart, lora)
    adapted.peft_config["default"].base_model_name_or_path = "tests/models/bart"
    (save(adapted, "bart-lora", tokenizer) / "README.md").unlink()


def small_encoders(family: str, tokenizer: Tokenizer, vocabulary: BaseTokenizer) -> None:
    """They keep the older vocabulary files, and BART has `tokenizer.json`."""
    heads = {"words": "MaskedLM", "stars": "SequenceClassification", "tags": "TokenClassification"}
    for name, head in heads.items():
        config = getattr(hf, f"{family}Config")(
            vocab_size=len(tokenizer),
            hidden_size=24,
            num_hidden_layers=2,
            num_attention_heads=3,
            intermediate_size=40,
            max_position_embeddings=130,
            initializer_range=0.2,
            num_labels=5,
        )
        model = stirred(getattr(hf, f"{family}For{head}")(config))
        vocabulary.save_model(str(save(model, f"{family.lower()}-{name}", tokenizer)))


def main() -> None:
    for folder in SMALL.glob("*/"):
        shutil.rmtree(folder)
    hf.set_seed(0)
    pieces = ByteLevelBPETokenizer()
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    pieces.train_from_iterator(sample_reviews(), vocab_size=400, special_tokens=specials)
    pieces.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    words = BertWordPieceTokenizer()
    words.train_from_iterator([*sample_reviews(), "水壶"], vocab_size=200)
    by_pieces, by_words = (
        hf.TokenizersBackend(tokenizer_object=t._tokenizer) for t in (pieces, words)
    )
    small_bart(pieces, by_pieces)
    small_encoders("Roberta", by_pieces, pieces)
    vocabulary = words.get_vocab()
    ends = ("[SEP]", vocabulary["[SEP]"]), ("[CLS]", vocabulary["[CLS]"])
    by_words.backend_tokenizer.post_processor = processors.BertProcessing(*ends)
    small_encoders("Bert", by_words, words)


if __name__ == "__main__":
    main()

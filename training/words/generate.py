"""Writes reviews of everyday things with SmolLM2, as text for the teachers to label.

The public corpora cover clothes, gadgets and films. These reviews add words such as "leaks",
"rusts" and "wobbles". Whether they are true does not matter.
"""

import random
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from cache import resumable_map

WRITER = "HuggingFaceTB/SmolLM2-360M"

# Stars, a title, and first words that steer the writer from stories towards opinions.
OPENINGS = [
    (5, "Works great", "The"),
    (5, "Exactly what I needed", "It is"),
    (5, "Love it", "I like that it"),
    (5, "Well designed", "It doesn't"),
    (5, "Better than expected", "No"),
    (5, "Still going strong", "After a year, no"),
    (5, "Does the job", "Easy to"),
    (5, "Highly recommended", "Very"),
    (5, "Great features", "Pros:"),
    (5, "No complaints", "I haven't had any"),
    (5, "Great design", "The best part is that the"),
    (4, "Good value", "It has"),
    (4, "Good, with one flaw", "My only complaint is that"),
    (4, "Almost perfect", "I wish"),
    (3, "Some flaws", "Cons:"),
    (3, "Just okay", "The"),
    (3, "Not for me", "It is a bit"),
    (2, "Poor design", "The problem is that the"),
    (2, "Disappointed", "Unfortunately, it"),
    (2, "Not as described", "It doesn't"),
    (2, "Frustrating", "It keeps"),
    (2, "Could be better", "There is no"),
    (1, "Did not last", "After two weeks the"),
    (1, "Poor quality", "The"),
    (1, "Returned it", "It"),
    (1, "Do not buy", "Very"),
]


def written_reviews(cache: Path) -> list[str]:
    """One short review for each thing and opening."""
    things = Path(__file__).with_name("things.txt").read_text().replace("\n", ",").split(",")
    jobs = [(thing.strip(), *opening) for thing in things if thing for opening in OPENINGS]
    random.Random(0).shuffle(jobs)
    tokenizer = AutoTokenizer.from_pretrained(WRITER, padding_side="left")
    tokenizer.pad_token = tokenizer.eos_token
    model = AutoModelForCausalLM.from_pretrained(WRITER, dtype=torch.bfloat16)

    def write(batch: list[tuple[str, int, str, str]]) -> list[str]:
        torch.manual_seed(0)
        prompts = [
            f"Customer reviews: {thing}\n\n{stars} out of 5 stars. {title}\n{first_words}"
            for thing, stars, title, first_words in batch
        ]
        inputs = tokenizer(prompts, return_tensors="pt", padding=True)
        outputs = model.generate(
            **inputs, max_new_tokens=36, do_sample=True, temperature=0.85, top_k=60
        )
        texts = tokenizer.batch_decode(
            outputs[:, inputs.input_ids.shape[1] :], skip_special_tokens=True
        )
        return [job[3] + text for job, text in zip(batch, texts, strict=True)]

    return resumable_map(cache / "written.jsonl", jobs, write, batch_size=192)

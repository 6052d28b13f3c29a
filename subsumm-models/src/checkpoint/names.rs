//! One short name for each tensor, however a version of `transformers` or PEFT spelled it.

const PEFT: &str = "base_model.model.";
const BODIES: [&str; 3] = ["model.", "roberta.", "bert."];
const PARTS_OF_BODY: [&str; 5] = ["encoder.", "decoder.", "shared.", "embeddings.", "pooler."];

/// Tied tensors are stored under any of their names, and early BERTs use TensorFlow's.
const ENDINGS: [(&str, &str); 9] = [
    ("encoder.embed_tokens.weight", "shared.weight"),
    ("decoder.embed_tokens.weight", "shared.weight"),
    ("lm_head.weight", "shared.weight"),
    ("lm_head.decoder.weight", "embeddings.word_embeddings.weight"),
    ("cls.predictions.decoder.weight", "embeddings.word_embeddings.weight"),
    ("lm_head.decoder.bias", "lm_head.bias"),
    ("predictions.decoder.bias", "predictions.bias"),
    ("LayerNorm.gamma", "LayerNorm.weight"),
    ("LayerNorm.beta", "LayerNorm.bias"),
];

pub(super) fn short(name: &str) -> String {
    let name = name.strip_prefix(PEFT).unwrap_or(name);
    let name = BODIES.iter().find_map(|body| name.strip_prefix(body)).unwrap_or(name);
    let renamed = |(old, new): &(&str, &str)| Some(format!("{}{new}", name.strip_suffix(old)?));
    ENDINGS.iter().find_map(renamed).unwrap_or_else(|| name.to_owned())
}

/// The name in a model with a head, where the rest is called `body`.
pub(super) fn full(name: &str, body: &str) -> String {
    let is_in_body = PARTS_OF_BODY.iter().any(|part| name.starts_with(part));
    if is_in_body { format!("{body}.{name}") } else { name.to_owned() }
}

pub(super) fn in_adapter(name: &str, body: &str) -> String {
    format!("{PEFT}{}", full(name, body))
}

/// The LoRA factors of a linear layer's weight: down, then up.
pub(crate) fn factors(weight: &str) -> Option<[String; 2]> {
    let layer = weight.strip_suffix(".weight")?;
    Some(["A", "B"].map(|factor| format!("{layer}.lora_{factor}.weight")))
}

pub(crate) fn is_factor(name: &str) -> bool {
    name.contains(".lora_")
}

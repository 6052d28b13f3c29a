//! What BART, RoBERTa and BERT call the same things.

use serde_json::json;

use crate::checkpoint::Config;
use crate::error::Result;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Architecture {
    /// The configuration's `model_type`.
    pub name: &'static str,
    /// What a model with a head calls the rest of itself.
    pub body: &'static str,
}

pub(crate) const BART: Architecture = Architecture { name: "bart", body: "model" };
pub(crate) const ROBERTA: Architecture = Architecture { name: "roberta", body: "roberta" };
pub(crate) const BERT: Architecture = Architecture { name: "bert", body: "bert" };
pub(crate) const COMPLAINTS: Architecture =
    Architecture { name: "subsumm-complaints", body: "model" };

impl Architecture {
    pub fn of(config: &Config) -> Result<&'static Self> {
        Self::among(&[&COMPLAINTS], config)
            .or_else(|_| Self::among(&[&BART, &ROBERTA, &BERT], config))
    }

    pub fn among(known: &[&'static Self], config: &Config) -> Result<&'static Self> {
        let name: Option<String> = config.get("model_type")?;
        let Some(found) = known.iter().find(|known| Some(known.name) == name.as_deref()) else {
            let known: Vec<String> =
                known.iter().map(|known| format!("{:?}", known.name)).collect();
            return Err(config.wrong("model_type", &known.join(" or ")));
        };
        config.require("hidden_act", json!("gelu"))?;
        config.require("activation_function", json!("gelu"))?;
        config.require("position_embedding_type", json!("absolute"))?;
        config.require("tie_word_embeddings", json!(true))?;
        config.require("is_decoder", json!(false))?;
        Ok(found)
    }
}

/// The sizes of an encoder or a decoder, and the names of its tensors.
#[derive(Debug, Clone)]
pub(crate) struct Layout {
    pub width: usize,
    pub heads: usize,
    /// The width inside the feed-forward blocks.
    pub hidden: usize,
    pub layers: usize,
    pub epsilon: f32,
    pub vocabulary: usize,
    pub word_scale: f32,
    /// The rows of the position table that a sequence can use.
    pub positions: std::ops::Range<usize>,
    /// How many token types there are, if any.
    pub token_types: Option<usize>,
    pub names: Names,
}

#[derive(Debug, Clone)]
pub(crate) struct Names {
    pub words: &'static str,
    pub positions: String,
    pub embedding_norm: String,
    /// What comes before a layer's number.
    pub layers: String,
    /// Query, key, value, output and norm.
    pub attention: [&'static str; 5],
    /// Up, down and norm.
    pub feed_forward: [&'static str; 3],
}

pub(crate) const CROSS_ATTENTION: [&str; 5] = [
    "encoder_attn.q_proj",
    "encoder_attn.k_proj",
    "encoder_attn.v_proj",
    "encoder_attn.out_proj",
    "encoder_attn_layer_norm",
];

impl Layout {
    pub fn of_encoder(config: &Config) -> Result<Self> {
        match *Architecture::of(config)? {
            BART => Self::bart(config, "encoder"),
            // RoBERTa counts positions from after its padding token.
            ROBERTA => {
                Self::bert(config, usize::from(config.get::<u16>("pad_token_id")?.unwrap_or(1)) + 1)
            }
            _ => Self::bert(config, 0),
        }
    }

    pub fn bart(config: &Config, stack: &str) -> Result<Self> {
        let width = config.size("d_model")?;
        let is_scaled = config.get("scale_embedding")? == Some(true);
        Ok(Self {
            width,
            heads: heads(config, &format!("{stack}_attention_heads"), width)?,
            hidden: config.size(&format!("{stack}_ffn_dim"))?,
            layers: config.size(&format!("{stack}_layers"))?,
            epsilon: 1e-5,
            vocabulary: config.size("vocab_size")?,
            word_scale: if is_scaled { (width as f32).sqrt() } else { 1.0 },
            positions: 2..config.size("max_position_embeddings")? + 2,
            token_types: None,
            names: Names {
                words: "shared.weight",
                positions: format!("{stack}.embed_positions.weight"),
                embedding_norm: format!("{stack}.layernorm_embedding"),
                layers: format!("{stack}.layers"),
                attention: [
                    "self_attn.q_proj",
                    "self_attn.k_proj",
                    "self_attn.v_proj",
                    "self_attn.out_proj",
                    "self_attn_layer_norm",
                ],
                feed_forward: ["fc1", "fc2", "final_layer_norm"],
            },
        })
    }

    fn bert(config: &Config, first_position: usize) -> Result<Self> {
        let width = config.size("hidden_size")?;
        Ok(Self {
            width,
            heads: heads(config, "num_attention_heads", width)?,
            hidden: config.size("intermediate_size")?,
            layers: config.size("num_hidden_layers")?,
            epsilon: config.get("layer_norm_eps")?.unwrap_or(1e-12),
            vocabulary: config.size("vocab_size")?,
            word_scale: 1.0,
            positions: first_position..config.size("max_position_embeddings")?,
            token_types: Some(config.size("type_vocab_size")?),
            names: Names {
                words: "embeddings.word_embeddings.weight",
                positions: "embeddings.position_embeddings.weight".into(),
                embedding_norm: "embeddings.LayerNorm".into(),
                layers: "encoder.layer".into(),
                attention: [
                    "attention.self.query",
                    "attention.self.key",
                    "attention.self.value",
                    "attention.output.dense",
                    "attention.output.LayerNorm",
                ],
                feed_forward: ["intermediate.dense", "output.dense", "output.LayerNorm"],
            },
        })
    }

    /// The full names of a block's parts in one layer.
    pub fn in_layer<const N: usize>(&self, layer: usize, parts: [&str; N]) -> [String; N] {
        parts.map(|part| format!("{}.{layer}.{part}", self.names.layers))
    }
}

fn heads(config: &Config, key: &str, width: usize) -> Result<usize> {
    let heads = Some(config.size(key)?).filter(|&heads| width.is_multiple_of(heads));
    heads.ok_or_else(|| config.wrong(key, &format!("a divisor of the width {width}")))
}

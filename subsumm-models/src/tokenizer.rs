use std::fmt;

use serde_json::{Map, Value, json};
use tokenizers::{DecodeOptions, EncodeOptions, Token};

use crate::checkpoint::{Checkpoint, Config};
use crate::error::{Error, Result};

/// Turns text into a model's tokens and back. Text such as `</s>` or `[MASK]` is only text.
#[derive(Clone)]
pub struct Tokenizer {
    inner: tokenizers::Tokenizer,
    name: String,
    /// The tokens that open and close a sequence, such as `<s>` and `</s>`.
    pub(crate) marks: [u32; 2],
}

impl Tokenizer {
    pub(crate) fn new(checkpoint: &Checkpoint) -> Result<Self> {
        let (name, description) = match checkpoint.files.get("tokenizer.json") {
            Some(file) => (file.name.clone(), file.content.clone()),
            None => (checkpoint.to_string(), describe(checkpoint)?.to_string().into()),
        };
        let inner = tokenizers::from_str(&description)
            .map_err(|error| Error::model(&name, "a tokenizer", error))?;
        let template = inner.get_post_processor().single();
        let ([(open, _)], [(close, _)]) = (&*template.prefix, &*template.suffix) else {
            let expected = "a tokenizer with one special token at each end of a text";
            return Err(Error::model(name, expected, template.n_special()));
        };
        Ok(Self { marks: [open.id(), close.id()], inner, name })
    }

    /// The tokens of `text` between the opening and closing tokens, cut to `limit` in all.
    pub fn encode(&self, text: &str, limit: usize) -> Result<Vec<u32>> {
        let mut tokens = self.tokens(text)?;
        tokens.truncate(limit.saturating_sub(2));
        Ok(self.enclose(&tokens))
    }

    /// [`encode`](Self::encode) for each text.
    pub fn encode_all(
        &self,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
        limit: usize,
    ) -> Result<Vec<Vec<u32>>> {
        texts.into_iter().map(|text| self.encode(text.as_ref(), limit)).collect()
    }

    /// One sequence of as many of `words` as fit in `limit` tokens, and where each of those starts
    /// in it.
    pub fn encode_words(&self, words: &[&str], limit: usize) -> Result<(Vec<u32>, Vec<usize>)> {
        let (mut tokens, mut starts, room) = (Vec::new(), Vec::new(), limit.saturating_sub(2));
        for word in words {
            let mut own = self.tokens(word)?;
            own.truncate(room);
            if tokens.len() + own.len() > room {
                break;
            }
            starts.push(tokens.len() + 1);
            tokens.extend(own);
        }
        Ok((self.enclose(&tokens), starts))
    }

    /// The tokens of `text` alone.
    pub fn tokens(&self, text: &str) -> Result<Vec<u32>> {
        let options = EncodeOptions::no_specials().with_encode_special_tokens(true);
        let mut tokens = Vec::new();
        self.inner
            .encode_into(text, &options.without_truncation().without_padding(), &mut tokens)
            .map_err(|error| Error::model(&self.name, "tokens for any text", error))?;
        Ok(tokens.into_iter().map(Token::id).collect())
    }

    pub(crate) fn enclose(&self, tokens: &[u32]) -> Vec<u32> {
        [&[self.marks[0]], tokens, &[self.marks[1]]].concat()
    }

    /// The text of `tokens`, without the special ones.
    pub fn decode(&self, tokens: &[u32]) -> Result<String> {
        let text = self.inner.decode(tokens, &DecodeOptions::default());
        text.map_err(|error| Error::model(&self.name, "text for any tokens", error))
    }
}

impl fmt::Debug for Tokenizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tokenizer({})", self.name)
    }
}

/// The `tokenizer.json` for a folder that has only the older vocabulary files.
fn describe(checkpoint: &Checkpoint) -> Result<Value> {
    let file = |name| checkpoint.files.get(name);
    let settings = file("tokenizer_config.json").map(Config::new).transpose()?;
    let setting = |key| settings.as_ref().map_or(Ok(None), |settings| settings.get::<bool>(key));
    let (mut description, specials) = match ["vocab.txt", "vocab.json", "merges.txt"].map(file) {
        [Some(words), ..] => {
            let words = words.content.lines().zip(0..).map(|(word, id)| (word.into(), json!(id)));
            let description = json!({
                "normalizer": {
                    "type": "BertNormalizer",
                    "clean_text": true,
                    "handle_chinese_chars": setting("tokenize_chinese_chars")?.unwrap_or(true),
                    "strip_accents": setting("strip_accents")?,
                    "lowercase": setting("do_lower_case")?.unwrap_or(true),
                },
                "pre_tokenizer": {"type": "BertPreTokenizer"},
                "model": {
                    "type": "WordPiece",
                    "vocab": words.collect::<Map<_, _>>(),
                    "unk_token": "[UNK]",
                    "continuing_subword_prefix": "##",
                    "max_input_chars_per_word": 100,
                },
                "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": true},
            });
            (description, ["[CLS]", "[SEP]", "[PAD]", "[UNK]", "[MASK]"])
        }
        [_, Some(words), Some(merges)] => {
            let merges = merges.content.lines().filter(|line| !line.starts_with("#version"));
            let bytes = json!({
                "type": "ByteLevel",
                "add_prefix_space": setting("add_prefix_space")?.unwrap_or(false),
                "trim_offsets": true,
            });
            let (words, merges): (Map<_, _>, Vec<&str>) = (words.json()?, merges.collect());
            let model = json!({"type": "BPE", "vocab": words, "merges": merges});
            let description = json!({"pre_tokenizer": bytes, "model": model, "decoder": bytes});
            (description, ["<s>", "</s>", "<pad>", "<unk>", "<mask>"])
        }
        _ => {
            let expected = "tokenizer.json, vocab.txt, or vocab.json with merges.txt";
            return Err(Error::model(checkpoint, expected, "none"));
        }
    };
    let specials = specials.map(|token| (token, description["model"]["vocab"][token].clone()));
    let added = specials.iter().filter(|(_, id)| !id.is_null()).map(|(token, id)| {
        json!({"id": id, "content": token, "special": true, "normalized": false,
               "single_word": false, "lstrip": false, "rstrip": false})
    });
    description["added_tokens"] = added.collect();
    description["post_processor"] =
        json!({"type": "BertProcessing", "cls": specials[0], "sep": specials[1]});
    description["version"] = json!("1.0");
    Ok(description)
}

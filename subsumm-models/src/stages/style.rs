use serde::{Deserialize, Serialize};
use subsumm_core::Perspective;

use crate::error::{Error, Result};
use crate::{Bart, Input, Penalties, Search, Stopping};

/// How reviews become a generator's input, and how it decodes one section.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    /// How the encoder reads the reviews.
    pub form: Form,
    /// What the decoder is given after `<s>`, so that one model can write several sections.
    pub prompt: String,
    /// The width of the beam search.
    pub beams: usize,
    /// The fewest tokens, `<s>` and the prompt included.
    pub min_tokens: usize,
    /// The most.
    pub max_tokens: usize,
    /// See [`Search::length_penalty`].
    pub length_penalty: f32,
    /// See [`Search::no_repeat`].
    pub no_repeat: usize,
    /// What repeated and unseen words cost. The paper has none.
    #[serde(default)]
    pub penalties: Penalties,
}

/// How the encoder reads several reviews.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// One by one, as in the paper's stage I.
    Separate,
    /// As one text with `<s>` between them, as in its stage II.
    Joined,
}

impl Style {
    /// The paper's settings for AmaSum.
    pub fn paper(perspective: Perspective) -> Self {
        let (min_tokens, length_penalty) = match perspective {
            Perspective::Pros => (35, 0.5),
            Perspective::Cons => (25, 0.5),
            Perspective::Verdict => (25, 1.0),
        };
        let prompt = String::new();
        Self {
            form: Form::Joined,
            prompt,
            beams: 5,
            min_tokens,
            max_tokens: 120,
            length_penalty,
            no_repeat: 3,
            penalties: Penalties::default(),
        }
    }

    /// The reviews as tokens, at most as many in all as `bart` reads in one sequence.
    ///
    /// If they are too long, the longest lose their ends, down to an equal share.
    pub fn input(&self, bart: &Bart, reviews: &[impl AsRef<str>]) -> Result<Input> {
        let (tokenizer, count) = (bart.tokenizer(), reviews.len());
        let (marks, most_reviews) = match self.form {
            Form::Separate => (2 * count, bart.limit() / 3),
            Form::Joined => (count + 1, bart.limit().saturating_sub(1) / 2),
        };
        if !(1..=most_reviews).contains(&count) {
            return Err(Error::input(
                format!("1 to {most_reviews} reviews for a section (k)"),
                count,
            ));
        }
        let reviews = reviews.iter().map(|review| tokenizer.tokens(review.as_ref()));
        let mut reviews: Vec<Vec<u32>> = reviews.collect::<Result<_>>()?;
        share(&mut reviews, bart.limit() - marks);
        Ok(match self.form {
            Form::Separate => reviews.iter().map(|review| tokenizer.enclose(review)).collect(),
            Form::Joined => vec![tokenizer.enclose(&reviews.join(&tokenizer.marks[0]))],
        })
    }

    /// The tokens that `bart` should write for `text`: `<s>`, the prompt, the text and `</s>`.
    pub fn output(&self, bart: &Bart, text: &str) -> Result<Vec<u32>> {
        let space = if self.prompt.is_empty() { "" } else { " " };
        let limit = self.max_tokens.min(bart.limit());
        bart.tokenizer().encode(&format!("{}{space}{text}", self.prompt), limit)
    }

    /// Beam search with these settings.
    pub fn search(&self, bart: &Bart) -> Result<Search> {
        let tokenizer = bart.tokenizer();
        Ok(Search {
            beams: self.beams,
            min_tokens: self.min_tokens,
            max_tokens: self.max_tokens.min(bart.limit()),
            length_penalty: self.length_penalty,
            no_repeat: self.no_repeat,
            penalties: self.penalties,
            stopping: Stopping::Early,
            prefix: [&tokenizer.marks[..1], &tokenizer.tokens(&self.prompt)?].concat(),
            forces_end: true,
        })
    }
}

/// Cuts `reviews` to `budget` tokens in all. What a short one leaves is shared among the longer.
fn share(reviews: &mut [Vec<u32>], mut budget: usize) {
    let mut shortest_first: Vec<&mut Vec<u32>> = reviews.iter_mut().collect();
    shortest_first.sort_by_key(|review| review.len());
    let count = shortest_first.len();
    for (done, review) in shortest_first.into_iter().enumerate() {
        review.truncate(budget / (count - done));
        budget -= review.len();
    }
}

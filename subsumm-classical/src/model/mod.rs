//! Word vectors, and a tiny network over them that judges a clause's side. `MODEL_CARD.md` says
//! how they were made.

mod network;
mod vocabulary;
mod weights;

use std::ops::Range;
use std::sync::LazyLock;

use ndarray::Array2;
use rayon::prelude::*;
use subsumm_core::text::{Kind, Token, split_clauses, tokens};
use subsumm_core::{Embedder, Field, Rating, Result, Review, Sentiment};

pub(crate) use network::Polarity;
pub(crate) use vocabulary::Term;

use network::Network;
use vocabulary::Vocabulary;
use weights::{Table, Weights};

static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let weights = Weights::embedded();
    Model {
        vocabulary: Vocabulary::new(weights.text("words")),
        vectors: weights.table("vectors"),
        network: Network::new(&weights),
    }
});

struct Model {
    vocabulary: Vocabulary,
    vectors: Table,
    network: Network,
}

/// A token, with what the model knows of it.
#[derive(Debug, Clone)]
pub(crate) struct Word {
    row: usize,
    /// The row of its vector, if it has one: that of "assemble" for the "put" of "put together".
    meaning: Option<usize>,
    pub term: Term,
    pub span: Range<usize>,
    pub is_stop_word: bool,
    pub is_negation: bool,
}

/// Looks `tokens` up, leaving out line breaks.
pub(crate) fn words<'a>(tokens: &'a [Token<'_>]) -> impl Iterator<Item = Word> + 'a {
    let visible = (0..tokens.len()).filter(|&at| tokens[at].kind != Kind::Break);
    visible.map(|at| MODEL.vocabulary.word(&tokens[at], tokens.get(at + 1)))
}

/// The polarity of each text, read by itself.
pub(crate) fn polarities(texts: &[impl AsRef<[Word]>]) -> Vec<Polarity> {
    MODEL.network.read(texts)
}

/// Quick sentence vectors and sentiment, from embedded English word vectors. They are some fifty
/// times as fast as the reader behind key points, and less exact.
///
/// ```
/// use subsumm_core::{Embedder, Review, Sentiment};
/// use subsumm_classical::English;
///
/// let vectors = English.embed(&["a bad smell", "a foul odor", "a long cable"])?;
/// assert!(vectors.row(0).dot(&vectors.row(1)) > vectors.row(0).dot(&vectors.row(2)));
///
/// let stars = English.sentiment(&[Review::new("Flimsy. It broke in a week.")])?;
/// assert!(stars[0].stars() < 2.5);
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct English;

impl Embedder for English {
    fn embed(&self, texts: &[&str]) -> Result<Array2<f32>> {
        let mut vectors = Array2::zeros((texts.len(), MODEL.vectors.width()));
        for (mut vector, text) in vectors.outer_iter_mut().zip(texts) {
            let sum = vector.as_slice_mut().expect("the rows of a new matrix are contiguous");
            for row in words(&tokens(text)).filter_map(|word| word.meaning) {
                // Smooth inverse frequency under Zipf's law: near 0 for "the", and 1 for rare words.
                MODEL.vectors.add(row, row as f32 / (row as f32 + 150.0), sum);
            }
            vector *= vector.dot(&vector).sqrt().max(f32::MIN_POSITIVE).recip();
        }
        Ok(vectors)
    }
}

/// Goes by the words alone, whatever the rating. Text that it cannot read gets three stars.
impl Sentiment for English {
    fn sentiment(&self, reviews: &[Review]) -> Result<Vec<Rating>> {
        reviews.par_iter().map(|review| Rating::new(stars(review))).collect()
    }
}

/// From one star, when every clause complains, to five.
fn stars(review: &Review) -> f32 {
    let mut clauses: Vec<Vec<Word>> = Vec::new();
    for text in [Field::Title, Field::Text].map(|field| review.field(field)) {
        let tokens = tokens(text);
        let stated = split_clauses(text, &tokens).into_iter().filter(|own| !own.is_question);
        clauses.extend(stated.map(|clause| words(&tokens[clause.tokens]).collect()));
    }
    // Squares discount the clauses that the model is unsure of. It hears praise in neutral remarks,
    // so a complaint counts for more.
    let polarities = polarities(&clauses);
    let praise: f32 = polarities.iter().map(|own| own.praise.powi(2)).sum();
    let complaint: f32 = polarities.iter().map(|own| 1.15 * own.complaint.powi(2)).sum();
    3.0 + 2.0 * (praise - complaint) / (praise + complaint + 0.03)
}

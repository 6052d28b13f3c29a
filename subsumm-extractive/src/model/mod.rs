//! The embedded English model. `MODEL_CARD.md` says how it was made.

mod class;
mod network;
mod tag;
mod vocabulary;
mod weights;

use std::ops::Range;
use std::sync::LazyLock;

use ndarray::{Array1, Array2, ArrayViewMut1};
use subsumm_core::text::{Kind, Token, tokens};
use subsumm_core::{Embedder, Result};

pub(crate) use class::Class;
pub(crate) use network::Polarity;
pub(crate) use tag::Tag;
pub(crate) use vocabulary::{Entry, Term};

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
    pub entry: &'static Entry,
    pub term: Term,
    pub span: Range<usize>,
    /// The entry that gives its meaning: "assemble" for the "put" of "put together".
    pub meaning: &'static Entry,
    /// `Tag::Other` until [`read`] has seen the word's clause.
    pub tag: Tag,
}

impl Word {
    /// The word in lower case, or a stand-in such as `<ing>` if it is unknown.
    pub fn text(&self) -> &'static str {
        self.entry.text
    }

    /// Whether it says something by itself, as "lid" and "leaks" do and "great" and "use" do not.
    pub fn is_specific(&self) -> bool {
        !self.is(Class::EMPTY | Class::LIGHT)
            && !matches!(self.tag, Tag::Adverb | Tag::Preposition | Tag::Particle)
    }

    /// The cosine of the two words' vectors; zero if either is unknown.
    pub fn similarity(&self, other: &Self) -> f32 {
        MODEL.vectors.dot(self.meaning.row, other.meaning.row)
    }

    /// Whether it is in any of these classes.
    pub fn is(&self, classes: Class) -> bool {
        self.meaning.class.intersects(classes)
    }
}

/// Looks `tokens` up, leaving out line breaks.
pub(crate) fn words<'a>(tokens: &'a [Token<'_>]) -> impl Iterator<Item = Word> + 'a {
    let vocabulary = &MODEL.vocabulary;
    (0..tokens.len()).filter(|&at| tokens[at].kind != Kind::Break).map(|at| {
        let (entry, mut term) = vocabulary.look_up(&tokens[at]);
        let mut meaning = entry;
        if entry.class.contains(Class::LIGHT)
            && let Some(next) = tokens.get(at + 1)
            && let Some(single) = vocabulary.phrasal_verb(entry.text, &next.text)
        {
            (term, meaning) = (single.term, single);
        }
        Word { entry, term, meaning, span: tokens[at].span.clone(), tag: Tag::Other }
    })
}

/// Tags the words of each clause, and gives each clause a polarity.
pub(crate) fn read(words: &mut [Word], clauses: &[Range<usize>]) -> Vec<Polarity> {
    let polarities = MODEL.network.read(words, clauses);
    clauses.iter().for_each(|clause| find_missed_verb(&mut words[clause.clone()]));
    polarities
}

/// The network takes "the lid leaks" for a noun phrase, as its teacher did.
fn find_missed_verb(words: &mut [Word]) {
    let start = words
        .iter()
        .rposition(|word| word.tag.is_finite() || word.text() == "that")
        .map_or(0, |at| at + 1);
    let follows_frame = start == 0 || matches!(words[start - 1].text(), "is" | "that");
    let Some(first) =
        (start..words.len()).find(|&at| words[at].tag != Tag::Adverb && words[at].text() != ",")
    else {
        return;
    };
    let subject = first + usize::from(matches!(words[first].text(), "the" | "its" | "this"));
    let nouns = words[subject..].iter().take_while(|word| word.tag == Tag::Noun).count();
    if nouns >= 2
        && follows_frame
        && (start == 0 || subject > first)
        && MODEL.vocabulary.can_be_present_verb(words[subject + nouns - 1].text())
    {
        words[subject + nouns - 1].tag = Tag::Present;
    }
}

/// The polarity of each text, read by itself.
pub(crate) fn polarities<'a>(texts: impl Iterator<Item = &'a [Word]>) -> Vec<Polarity> {
    let (mut words, mut ranges) = (Vec::new(), Vec::new());
    for text in texts {
        ranges.push(words.len()..words.len() + text.len());
        words.extend_from_slice(text);
    }
    read(&mut words, &ranges)
}

/// The unit vector of each entry; zero for stand-ins.
pub(crate) fn vectors<'a>(entries: impl ExactSizeIterator<Item = &'a Entry>) -> Array2<f32> {
    let mut vectors = Array2::zeros((entries.len(), MODEL.vectors.width()));
    for (vector, entry) in vectors.outer_iter_mut().zip(entries) {
        MODEL.vectors.add(entry.row, 1.0, contiguous(vector));
    }
    vectors
}

/// The unit vector of a text, in which frequent words count for less.
pub(crate) fn vector<'a>(words: impl IntoIterator<Item = &'a Word>) -> Array1<f32> {
    let mut sum = Array1::zeros(MODEL.vectors.width());
    for word in words.into_iter().filter(|word| !word.is(Class::UNKNOWN | Class::NUMBER)) {
        MODEL.vectors.add(word.meaning.row, word.meaning.rarity(), contiguous(sum.view_mut()));
    }
    let length = sum.dot(&sum).sqrt();
    sum * length.max(f32::MIN_POSITIVE).recip()
}

fn contiguous(row: ArrayViewMut1<'_, f32>) -> &mut [f32] {
    row.into_slice().expect("the rows of a new matrix are contiguous")
}

/// The embedded English model, as a source of sentence vectors and of sentiment.
///
/// ```
/// use subsumm_core::{Embedder, Review, Sentiment};
/// use subsumm_extractive::English;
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
        for (mut row, text) in vectors.outer_iter_mut().zip(texts) {
            row.assign(&vector(&words(&tokens(text)).collect::<Vec<_>>()));
        }
        Ok(vectors)
    }
}

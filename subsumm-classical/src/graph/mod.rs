//! Summaries of whole sentences, ranked by PageRank over a graph of their similarities.

mod meanings;
mod pagerank;
mod points;
mod sentences;
mod terms;
mod vectors;

use std::fmt;
use std::sync::Arc;

use subsumm_core::{Embedder, Error, Point, Result, Review, Side, Summarizer, Summary};

use crate::English;
use meanings::Meanings;
use pagerank::pagerank;
use points::{Choice, Room};
use sentences::Sentence;
use terms::Terms;
pub use vectors::WordVectors;

/// Time grows with the square of a graph's size, so a larger one takes an even sample.
const MOST_NODES: usize = 20_000;
/// The paper's length of a summary.
const TOP_SENTENCES: usize = 20;
const VERDICT_SENTENCES: usize = 3;

/// WGRA, LexRank or TextRank. The pros are the most central sentences of the positive reviews, the
/// cons those of the negative ones, and the verdict those of all.
///
/// A review is positive from three stars. The embedded model rates one that has no rating. It
/// also passes over a sentence that plainly belongs to the other side.
///
/// ```
/// use subsumm_core::{Review, Summarizer};
/// use subsumm_classical::GraphRank;
///
/// let reviews = ["The plot is dull and slow.", "A dull, slow plot.", "The music is wonderful."];
/// let summary = GraphRank::lexrank().summarize(&reviews.map(Review::new))?;
/// assert_eq!((&*summary.cons[0].text, summary.cons[0].support), (reviews[0], 2));
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Clone)]
pub struct GraphRank {
    similarity: Similarity,
    sentences: usize,
    words: Option<usize>,
}

#[derive(Clone)]
enum Similarity {
    Meaning(Arc<dyn Embedder>),
    IdfCosine,
    Overlap,
}

impl GraphRank {
    /// The weighted graph-based ranking algorithm, on the embedded vectors. Sentences are
    /// linked by their cosine, unless it is so high that they are duplicates.
    pub fn wgra() -> Self {
        Self::wgra_with(English)
    }

    /// WGRA on other vectors, such as [`WordVectors`].
    pub fn wgra_with(embedder: impl Embedder + 'static) -> Self {
        Self::new(Similarity::Meaning(Arc::new(embedder)))
    }

    /// LexRank (Erkan and Radev 2004). Sentences are linked if their TF-IDF cosine is above 0.1.
    pub fn lexrank() -> Self {
        Self::new(Similarity::IdfCosine)
    }

    /// TextRank (Mihalcea and Tarau 2004). Sentences are linked by the words that they share, over
    /// the logarithms of their lengths.
    pub fn textrank() -> Self {
        Self::new(Similarity::Overlap)
    }

    fn new(similarity: Similarity) -> Self {
        Self { similarity, sentences: TOP_SENTENCES, words: None }
    }

    /// At most `count` sentences in a section. The default is 20. Without a word budget, the
    /// verdict has at most 3.
    pub fn with_sentences(self, count: usize) -> Result<Self> {
        Error::at_least("the number of sentences", 1, count)?;
        Ok(Self { sentences: count, ..self })
    }

    /// At most `words` words in a section. A sentence that does not fit gives way to the next.
    pub fn with_words(self, words: usize) -> Result<Self> {
        Error::at_least("the word budget", Summary::FEWEST_WORDS, words)?;
        Ok(Self { words: Some(words), ..self })
    }

    /// The points of one side, or with `None` of the verdict.
    fn section(
        &self,
        reviews: &[Review],
        sentences: &[Sentence<'_>],
        side: Option<Side>,
    ) -> Result<Vec<Point>> {
        let is_own = |own: &&Sentence<'_>| side.is_none_or(|side| own.side == side);
        let all: &[&Sentence<'_>] = &sentences.iter().filter(is_own).collect::<Vec<_>>();
        let count = all.len().min(MOST_NODES);
        let positions: Vec<usize> = (0..count).map(|at| at * all.len() / count).collect();
        let nodes: Vec<&Sentence<'_>> = positions.iter().map(|&at| all[at]).collect();
        let (terms, sampled) = (Terms::new(all), (count < all.len()).then(|| Terms::new(&nodes)));
        let own = sampled.as_ref().unwrap_or(&terms);
        let mut meanings = None;
        let ranks = match &self.similarity {
            Similarity::Meaning(embedder) => {
                let meanings = meanings.insert(Meanings::new(&**embedder, &nodes)?);
                pagerank(count, |rows| meanings.links(rows))
            }
            Similarity::IdfCosine => pagerank(count, |rows| own.cosine_links(rows)),
            Similarity::Overlap => pagerank(count, |rows| own.overlap_links(rows)),
        };
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by(|&a, &b| ranks[b].total_cmp(&ranks[a]));
        let is_duplicate = |a, b| meanings.as_ref().is_some_and(|own| own.are_duplicates(a, b));
        let sentences = match (side, self.words) {
            (None, None) => self.sentences.min(VERDICT_SENTENCES),
            _ => self.sentences,
        };
        let room = Room { sentences, words: self.words.unwrap_or(usize::MAX) };
        let choice = Choice { reviews, sentences: all, terms: &terms, positions: &positions, side };
        Ok(choice.points(&order, room, is_duplicate))
    }
}

impl Summarizer for GraphRank {
    fn summarize(&self, reviews: &[Review]) -> Result<Summary> {
        let (census, sentences) = sentences::read(reviews)?;
        let section = |side| self.section(reviews, &sentences, side);
        Ok(Summary {
            pros: section(Some(Side::Praise))?,
            cons: section(Some(Side::Complaint))?,
            verdict: section(None)?,
            ..census
        })
    }
}

impl fmt::Debug for GraphRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.similarity {
            Similarity::Meaning(_) => "Wgra",
            Similarity::IdfCosine => "LexRank",
            Similarity::Overlap => "TextRank",
        };
        f.debug_struct(name)
            .field("sentences", &self.sentences)
            .field("words", &self.words)
            .finish()
    }
}

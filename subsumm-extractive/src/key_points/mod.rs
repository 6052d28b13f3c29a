//! The default summariser.

mod bounds;
mod candidates;
mod case;
mod doubts;
mod drafts;
mod grammar;
mod grounding;
mod mood;
mod reason;
mod scoring;
mod selection;
mod statement;
mod verdict;
mod wording;

use subsumm_core::{Error, Point, Result, Review, Summarizer, Summary};

use crate::{Opinions, Side};
use candidates::Candidate;
pub(crate) use mood::{MOSTLY_HAPPY, MOSTLY_UNHAPPY};

/// Shows the statements that most reviewers agree with, in their own words.
///
/// ```
/// use subsumm_core::{Review, Summarizer};
/// use subsumm_extractive::KeyPoints;
///
/// let reviews = ["Easy to clean, but the lid leaks.", "The lid leaks in my bag."].map(Review::new);
/// let summary = KeyPoints::new().summarize(&reviews)?;
/// assert_eq!(summary.pros[0].text, "Easy to clean.");
/// assert_eq!((&*summary.cons[0].text, summary.cons[0].support), ("The lid leaks.", 2));
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct KeyPoints {
    pros_words: usize,
    cons_words: usize,
    verdict_words: usize,
}

impl KeyPoints {
    /// The smallest budget, which leaves room for one short point.
    pub const FEWEST_WORDS: usize = 5;

    /// At most 56 words of pros, 32 of cons and 32 of verdict.
    pub fn new() -> Self {
        Self { pros_words: 56, cons_words: 32, verdict_words: 32 }
    }

    fn budget(&self, side: Side) -> usize {
        match side {
            Side::Praise => self.pros_words,
            Side::Complaint => self.cons_words,
        }
    }

    /// At most `words` words in each section.
    pub fn with_words(words: usize) -> Result<Self> {
        Error::at_least("the word budget", Self::FEWEST_WORDS, words)?;
        Ok(Self { pros_words: words, cons_words: words, verdict_words: words })
    }
}

impl Default for KeyPoints {
    fn default() -> Self {
        Self::new()
    }
}

impl Summarizer for KeyPoints {
    fn summarize(&self, reviews: &[Review]) -> Result<Summary> {
        Ok(self.of(&Opinions::read(reviews)?))
    }
}

impl KeyPoints {
    /// The summary of reviews that have been read already.
    pub fn of(&self, opinions: &Opinions<'_>) -> Summary {
        let praise = candidates::find(opinions, Side::Praise);
        let complaints = candidates::find(opinions, Side::Complaint);
        let section = |candidates: &[Candidate<'_>], side| -> Vec<Point> {
            let chosen = selection::select(candidates, self.budget(side));
            chosen.into_iter().map(|candidate| candidate.point(opinions)).collect()
        };
        Summary {
            pros: section(&praise, Side::Praise),
            cons: section(&complaints, Side::Complaint),
            verdict: verdict::write(opinions, &praise, &complaints, self.verdict_words),
            ..opinions.census()
        }
    }
}

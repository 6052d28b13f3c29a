//! Which reviews are separate voices: those that have text and are not copies.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::text::{Kind, Token, foreign_language, is_ideograph, own_words, tokens};
use crate::{Error, Field, Result, Review, Summary};

/// Two people may well write the same shorter text.
const FEWEST_COPIED_WORDS: usize = 12;
/// Texts are copies if this share of all their runs of three words is in both.
const SHARED: f32 = 0.55;
/// A text is compared with those that share one of its few lowest hashes,
const KEYS: usize = 4;
/// and with no more than this many for each, so that time grows in step with the reviews.
const MOST_COMPARED: usize = 8;

/// Sorts reviews into voices, copies, and those that cannot be read.
///
/// ```
/// use subsumm_core::{Census, Review};
///
/// let census = Census::of_english(&["Great!", "Great!", "", "送餐太慢了"].map(Review::new))?;
/// assert_eq!((census.voices.len(), census.summary.skipped), (2, 2));
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Census {
    /// The counts of used, skipped and repeated reviews, and no points.
    pub summary: Summary,
    /// The positions of the reviews to read. They are sorted by content, so that whatever follows
    /// this order does not depend on that of the rows.
    pub voices: Vec<usize>,
    /// The positions of the reviews that have no text, or none in a language that is read.
    pub skipped: Vec<usize>,
    /// How many of the reviews that are read are not in English.
    pub foreign: usize,
}

enum Content {
    Blank,
    Short,
    /// The sorted hashes of its runs of three words.
    Long(Vec<u32>),
}

impl Census {
    /// Reads every language. It is an error if no review has text.
    pub fn of(reviews: &[Review]) -> Result<Self> {
        Self::take(reviews, false)
    }

    /// Skips other languages than English. It is also an error if over nine in ten are in those.
    pub fn of_english(reviews: &[Review]) -> Result<Self> {
        Self::take(reviews, true)
    }

    fn take(reviews: &[Review], is_english: bool) -> Result<Self> {
        let mut order: Vec<usize> = (0..reviews.len()).collect();
        order.par_sort_by_key(|&at| {
            let Review { text, title, rating, .. } = &reviews[at];
            (text, title, rating.map(|rating| rating.stars().to_bits()))
        });
        let contents = order.par_iter().map(|&at| Content::of(&reviews[at]));
        let contents: Vec<_> = contents.collect();

        let (mut summary, mut originals) = (Summary::default(), Originals::default());
        let (mut voices, mut skipped, mut foreign) = (Vec::new(), Vec::new(), 0);
        for (at, (content, language)) in order.into_iter().zip(&contents) {
            foreign += usize::from(language.is_some() && !is_english);
            match content {
                Content::Blank => skipped.push(at),
                _ if is_english && let Some(language) = language => {
                    *summary.other_languages.entry((*language).to_owned()).or_default() += 1;
                    skipped.push(at);
                }
                Content::Long(runs) if !originals.insert(runs) => summary.copies += 1,
                Content::Short | Content::Long(_) => voices.push(at),
            }
        }
        (summary.reviews, summary.skipped) = (reviews.len() - skipped.len(), skipped.len());

        let count: usize = summary.other_languages.values().sum();
        match summary.other_languages.iter().max_by_key(|(_, count)| *count) {
            Some((found, _)) if count > 9 * summary.reviews => Err(Error::UnsupportedLanguage {
                expected: "English",
                found: found.clone(),
                count,
                total: reviews.len(),
            }),
            _ if voices.is_empty() => Err(Error::NoReviews { blank: skipped.len() }),
            _ => Ok(Self { summary, voices, skipped, foreign }),
        }
    }
}

impl Content {
    /// With the review's language, unless that is English.
    fn of(review: &Review) -> (Self, Option<&'static str>) {
        let fields = [Field::Title, Field::Text].map(|field| own_words(review.field(field)));
        let [title, text] = fields.each_ref().map(|field| tokens(field));
        let all = || title.iter().chain(&text);
        if !all().any(|token| token.is_word() || token.kind == Kind::Emoji) {
            return (Self::Blank, None);
        }
        let words: Vec<&Token<'_>> = all().filter(|token| token.kind == Kind::Word).collect();
        let language = foreign_language(&words);
        // A pasted text is a copy under any title, and with any numbers.
        let words: Vec<&str> = text
            .iter()
            .filter(|token| token.is_word())
            .map(|own| if own.kind == Kind::Number { "0" } else { &own.text })
            .collect();
        let halves = words.iter().map(|word| if word.starts_with(is_ideograph) { 1 } else { 2 });
        if halves.sum::<usize>() < 2 * FEWEST_COPIED_WORDS {
            return (Self::Short, language);
        }
        // One "not" is a small change, but it comes with another rating.
        let side = review.rating.and_then(|rating| rating.stars().partial_cmp(&3.0));
        let hash = |run: &[&str; 3]| FxBuildHasher.hash_one((side, run)) as u32;
        let mut runs: Vec<u32> = words.array_windows().map(hash).collect();
        runs.sort_unstable();
        runs.dedup();
        (Self::Long(runs), language)
    }
}

/// The long texts so far, each under its lowest hashes, of which a small change leaves most.
#[derive(Default)]
struct Originals<'a>(FxHashMap<u32, Vec<&'a [u32]>>);

impl<'a> Originals<'a> {
    /// Whether the text is new.
    fn insert(&mut self, runs: &'a [u32]) -> bool {
        let keys = &runs[..runs.len().min(KEYS)];
        let alike = keys.iter().filter_map(|key| self.0.get(key));
        let mut alike = alike.flat_map(|texts| texts.iter().rev().take(MOST_COMPARED));
        let is_copy = alike.any(|other| {
            let shared = runs.iter().filter(|run| other.binary_search(run).is_ok()).count();
            shared as f32 >= SHARED * (runs.len() + other.len() - shared) as f32
        });
        if !is_copy {
            keys.iter().for_each(|&key| self.0.entry(key).or_default().push(runs));
        }
        !is_copy
    }
}

//! The opinions in a set of reviews, and which of them back a statement.

mod claim;
mod index;
mod reading;
mod scope;
mod subject;
mod verify;

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use subsumm_core::{Evidence, Field, Point, Rating, Result, Review, Sentiment, Summary};

pub(crate) use claim::Claim;
pub(crate) use subject::Subject;
pub(crate) use verify::Parsed;

use crate::census::Census;
use crate::model::{self, Class, English, Polarity, Tag, Word};
use index::Index;
use reading::Reading;

/// How many quotes a point shows.
pub(crate) const QUOTES: usize = 3;
/// Beyond the first, a quote must be this close to its point.
const LEAST_QUOTE_SIMILARITY: f32 = 0.58;
/// How many reviews go through the network together. More would not fit the processor's cache.
const BATCH: usize = 16;

/// Whether an opinion is for or against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// It belongs under pros.
    Praise,
    /// It belongs under cons.
    Complaint,
}

impl Side {
    /// How likely a clause of this polarity is to be on this side.
    pub(crate) fn of(self, polarity: Polarity) -> f32 {
        match self {
            Self::Praise => polarity.praise,
            Self::Complaint => polarity.complaint,
        }
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Praise => Self::Complaint,
            Self::Complaint => Self::Praise,
        }
    }
}

/// A clause in which a reviewer judges the thing under review.
#[derive(Debug)]
pub(crate) struct Opinion {
    pub review: usize,
    pub field: Field,
    pub words: Box<[Word]>,
    pub side: Side,
    /// The probability of `side`, given the words and the rest of the review.
    pub confidence: f32,
    /// Whether it follows "but" or the like.
    pub is_turn: bool,
}

impl Opinion {
    /// Whether it describes or judges `aspect`, and does not just mention it.
    pub fn weighs(&self, aspect: &Word) -> bool {
        let is_judging = |word: &Word| word.tag == Tag::Adjective || word.is(Class::JUDGEMENT);
        let mut mentions = (0..self.words.len()).filter(|&at| self.words[at].term == aspect.term);
        mentions.any(|at| {
            let is_subject = self.words[at + 1..]
                .iter()
                .find(|word| word.tag != Tag::Noun)
                .is_some_and(|word| word.tag.is_finite());
            is_subject || self.words[at.saturating_sub(3)..at].iter().any(is_judging)
        })
    }

    /// Whether it passes a general judgement on `aspect`, as "the lid is awful" does.
    pub fn is_general_about(&self, aspect: &Word) -> bool {
        self.words.iter().any(|word| word.is(Class::JUDGEMENT | Class::THING))
            || self.words.iter().all(|word| word.term == aspect.term || !word.is_specific())
    }

    fn span(&self) -> Range<usize> {
        self.words[0].span.start..self.words[self.words.len() - 1].span.end
    }
}

/// The praise and the complaints in one entity's reviews, ready to check statements against.
///
/// ```
/// use subsumm_core::Review;
/// use subsumm_extractive::{Opinions, Side};
///
/// let reviews = ["Sadly the lid leaks.", "No leaks from the lid.", "Its lid leaked all over my bag."]
///     .map(Review::new);
/// let opinions = Opinions::read(&reviews)?;
///
/// let point = opinions.back("The lid leaks.", Side::Complaint).unwrap();
/// assert_eq!(point.support, 2);
/// assert_eq!(opinions.back("The battery is weak.", Side::Complaint), None);
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Opinions<'a> {
    pub(crate) reviews: &'a [Review],
    census: Summary,
    /// Each distinct review's position, and its stars as given or else as its words suggest.
    pub(crate) stars: Vec<(usize, f32)>,
    pub(crate) subject: Subject,
    praise: Index,
    complaints: Index,
}

impl<'a> Opinions<'a> {
    /// Reads `reviews`. It is an error if none has text, or if over nine in ten are not English.
    pub fn read(reviews: &'a [Review]) -> Result<Self> {
        let mut census = Census::default();
        let (mut stars, mut names, mut opinions) = (Vec::new(), Vec::new(), Vec::new());
        for (position, reading) in read_all(reviews).into_iter().enumerate() {
            if census.admits(reading.content) {
                let rating = reviews[position].rating;
                stars.push((position, rating.map_or(reading.stars, Rating::stars)));
                names.extend(reading.names);
                opinions.extend(reading.opinions);
            }
        }
        let census = census.finish()?;

        let typed = opinions
            .iter()
            .map(|opinion| (&*opinion.words, reviews[opinion.review].field(opinion.field)));
        let subject = Subject::new(&names, typed, stars.len());
        let (praise, complaints) =
            opinions.into_iter().partition(|opinion| opinion.side == Side::Praise);
        let (praise, complaints) = (Index::new(praise), Index::new(complaints));
        Ok(Self { reviews, census, stars, subject, praise, complaints })
    }

    /// `statement` as a point, with the reviews on `side` that say the same.
    ///
    /// It is `None` if no review does, if the statement reads as the other side, or if it says
    /// nothing in particular ("Great product").
    pub fn back(&self, statement: &str, side: Side) -> Option<Point> {
        let words = Parsed::new(statement)?.words;
        let polarity = model::polarities([&words[..]].into_iter())[0];
        if side.of(polarity) < side.opposite().of(polarity) {
            return None;
        }
        let claim = Claim::new(&words, &self.subject)?;
        let backers = self.on(side).backers(&[&claim]).pop()?;
        (!backers.is_empty()).then(|| Point {
            text: statement.to_owned(),
            aspect: claim.aspect_name(statement),
            support: self.on(side).count_reviews(&backers),
            evidence: self.quotes(side, &words, &backers),
        })
    }

    /// A summary with no points yet: the counts of used, skipped and repeated reviews.
    pub fn census(&self) -> Summary {
        self.census.clone()
    }

    /// The positions of the reviews that count: in English, with text, and not copies.
    pub fn distinct(&self) -> impl Iterator<Item = usize> {
        self.stars.iter().map(|&(position, _)| position)
    }

    pub(crate) fn on(&self, side: Side) -> &Index {
        match side {
            Side::Praise => &self.praise,
            Side::Complaint => &self.complaints,
        }
    }

    /// How many opinions of either side have `word`.
    pub(crate) fn mentions(&self, word: &Word) -> usize {
        self.praise.having(word.term).len() + self.complaints.having(word.term).len()
    }

    /// The mean rating of the reviews that `opinions` of `side` come from.
    pub(crate) fn mean_stars(&self, side: Side, opinions: &[usize]) -> f32 {
        let stars = |&at: &usize| {
            let review = self.on(side).opinions[at].review;
            self.stars[self.stars.partition_point(|own| own.0 < review)].1
        };
        opinions.iter().map(stars).sum::<f32>() / opinions.len() as f32
    }

    /// Whether there are so few reviews that one voice matters.
    pub(crate) fn is_few(&self) -> bool {
        self.stars.len() <= 10
    }

    /// The `backers` that are closest to `words`, one from each of a few reviews.
    pub(crate) fn quotes(&self, side: Side, words: &[Word], backers: &[usize]) -> Vec<Evidence> {
        let gist = model::vector(words);
        let backers = backers.iter().map(|&at| &self.on(side).opinions[at]);
        // A quote of two words only repeats the point.
        let merit = |(similarity, opinion): &(f32, &Opinion)| {
            similarity + opinion.words.len().min(6) as f32 * 0.04 + opinion.confidence * 0.5
        };
        let mut ranked: Vec<(f32, &Opinion)> =
            backers.map(|opinion| (model::vector(&opinion.words).dot(&gist), opinion)).collect();
        ranked.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let mut quoted = FxHashSet::default();
        let is_fit = |(similarity, opinion): &(f32, &Opinion)| {
            (quoted.is_empty()
                || *similarity >= LEAST_QUOTE_SIMILARITY && opinion.confidence >= 0.8)
                && quoted.insert(opinion.review)
        };
        ranked
            .into_iter()
            .filter(is_fit)
            .take(QUOTES)
            .filter_map(|(_, opinion)| self.quote(opinion))
            .collect()
    }

    fn quote(&self, opinion: &Opinion) -> Option<Evidence> {
        Evidence::quote(self.reviews, opinion.review, opinion.field, opinion.span())
    }

    /// The text that an opinion's spans point into.
    pub(crate) fn source(&self, opinion: &Opinion) -> &'a str {
        self.reviews[opinion.review].field(opinion.field)
    }
}

fn read_all(reviews: &[Review]) -> Vec<Reading> {
    let batches = reviews.par_chunks(BATCH).enumerate();
    batches.flat_map_iter(|(batch, reviews)| reading::read(reviews, batch * BATCH)).collect()
}

/// Goes by the words alone, whatever the rating. Text that it cannot read gets three stars.
impl Sentiment for English {
    fn sentiment(&self, reviews: &[Review]) -> Result<Vec<Rating>> {
        read_all(reviews).into_iter().map(|reading| Rating::new(reading.stars)).collect()
    }
}

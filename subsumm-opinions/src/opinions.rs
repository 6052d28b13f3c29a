//! The opinions in one entity's reviews, and which of them back a statement.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ndarray::Array2;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use subsumm_core::text::masked;
use subsumm_core::{Census, Evidence, Point, Result, Review, Side, Summary};

use crate::matching::{self, Hit};
use crate::reader::{self, HEADS, Kind, OpinionReader};
use crate::reading::{self, Opinion, Reading};
use crate::wording::{are_used, count_words, stems};
use crate::{KeyPoints, topics};

/// An opinion backs a statement from this probability.
pub(crate) const BACKS: f32 = 0.5;
/// The reader is too wary of a loosely worded statement, such as "Support here is a joke". The less
/// a caller's statement could stand alone, the nearer to this probability will do.
const LOOSELY_BACKS: f32 = 0.15;
/// Each word of a statement must be in this share of its backers, or it is one person's detail.
pub(crate) const USED_BY: f32 = 0.06;
/// How many quotes a point has, unless another number is asked for.
pub(crate) const QUOTES: usize = 3;
/// How many reviews go through the reader together.
const BATCH: usize = 25;

/// The praise, complaints and requests in one entity's reviews, ready to check statements against.
///
/// ```
/// use subsumm_core::{Review, Side};
/// use subsumm_opinions::Opinions;
///
/// let reviews = ["The power cord frayed.", "The lid is too tight.", "The cable split open."];
/// let reviews = reviews.map(Review::new);
/// let opinions = Opinions::read(&reviews)?;
///
/// let point = opinions.back("The cord breaks.", Side::Complaint).unwrap();
/// assert_eq!(point.backers, [0, 2]);
/// assert_eq!(opinions.back("The battery is weak.", Side::Complaint), None);
/// # Ok::<(), subsumm_core::Error>(())
/// ```
pub struct Opinions<'a> {
    pub(crate) reviews: &'a [Review],
    pub(crate) reader: Arc<dyn OpinionReader>,
    pub(crate) census: Census,
    /// In the order of the census's voices.
    pub(crate) readings: Vec<Reading>,
}

impl<'a> Opinions<'a> {
    /// Reads `reviews` with the embedded reader; [`KeyPoints::read`] can use another. It is an
    /// error if none has text, or if over nine in ten are not English.
    pub fn read(reviews: &'a [Review]) -> Result<Self> {
        KeyPoints::new().read(reviews)
    }

    pub(crate) fn new(
        reviews: &'a [Review],
        reader: Arc<dyn OpinionReader>,
        report: impl Fn(usize, usize) + Sync,
    ) -> Result<Self> {
        let census = if reader.is_english_only() {
            Census::of_english(reviews)
        } else {
            Census::of(reviews)
        }?;
        let done = AtomicUsize::new(0);
        let batches = census.voices.par_chunks(BATCH).map(|batch| {
            let readings = reading::read(&*reader, reviews, batch);
            report(
                done.fetch_add(batch.len(), Ordering::Relaxed) + batch.len(),
                census.voices.len(),
            );
            readings
        });
        let readings = batches.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        Ok(Self { reviews, reader, census, readings })
    }

    /// `statement` as a point, with the reviews on `side` that say the same or something narrower.
    ///
    /// It is `None` if no review does, if the statement reads as the other side, or if it says
    /// nothing in particular ("Great product"). It is also `None` if a reader of your own fails.
    pub fn back(&self, statement: &str, side: Side) -> Option<Point> {
        self.backed(statement, side, |_| true)
    }

    /// As [`back`](Self::back), but the backers must also use every word of the statement. This is
    /// the check for generated text, any word of which may be invented.
    pub fn verify(&self, statement: &str, side: Side) -> Option<Point> {
        self.backed(statement, side, |backers| {
            are_used(&stems(statement), backers.iter().copied(), USED_BY)
        })
    }

    fn backed(
        &self,
        statement: &str,
        side: Side,
        accepts: impl Fn(&[&Opinion]) -> bool,
    ) -> Option<Point> {
        let meaning = self.meanings(&[statement]).ok().filter(|_| !stems(statement).is_empty())?;
        let judgement = HEADS.judge(meaning.view())[0];
        if !judgement.is_specific() || judgement.kind() == Some(side.opposite().into()) {
            return None;
        }
        let opinions = self.specific(&[side.into()]);
        let least = LOOSELY_BACKS + (BACKS - LOOSELY_BACKS) * judgement.alone;
        let hits = HEADS.statements(meaning.view()).hits(&opinions, least).pop()?;
        let backers: Vec<&Opinion> = hits.iter().map(|hit| opinions[hit.at()]).collect();
        (!hits.is_empty() && accepts(&backers)).then(|| Point {
            aspect: topics::nearest_in_stock(&backers),
            ..self.point(statement.to_owned(), ranked(&hits, &opinions), QUOTES)
        })
    }

    /// A summary with no points yet: the counts of used, skipped and repeated reviews.
    pub fn census(&self) -> Summary {
        self.census.summary.clone()
    }

    /// The positions of the reviews that count: those that can be read, and are not copies. Their
    /// order depends on their content alone.
    pub fn distinct(&self) -> impl Iterator<Item = usize> {
        self.census.voices.iter().copied()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Opinion> {
        self.readings.iter().flat_map(|reading| &reading.opinions)
    }

    /// The opinions of `kinds` that give a reason.
    pub(crate) fn specific(&self, kinds: &[Kind]) -> Vec<&Opinion> {
        self.all().filter(|own| kinds.contains(&own.kind) && own.judgement.is_specific()).collect()
    }

    /// The fewest reviews behind a point or a topic. Among many, a single voice is noise.
    pub(crate) fn least_support(&self) -> usize {
        if self.readings.len() <= 20 { 1 } else { 2 }
    }

    pub(crate) fn meanings(&self, texts: &[impl AsRef<str>]) -> Result<Array2<f32>> {
        reader::meanings(&*self.reader, texts)
    }

    /// Whether nine in ten of the reviews that were read are English.
    pub(crate) fn is_english(&self) -> bool {
        self.census.foreign * 10 <= self.census.summary.reviews
    }

    pub(crate) fn typed(&self, opinion: &Opinion) -> &'a str {
        &self.reviews[opinion.review].field(opinion.field)[opinion.span.clone()]
    }

    /// A point that `backers` back, each with the probability that it does. It has no aspect yet.
    pub(crate) fn point(
        &self,
        text: String,
        backers: Vec<(&Opinion, f32)>,
        quotes: usize,
    ) -> Point {
        let positions = matching::reviews(backers.iter().map(|own| own.0));
        let merit = |(opinion, chance): (&'_ Opinion, f32)| {
            let typed = self.typed(opinion);
            // A quote of two words only repeats the point.
            let fullness = count_words(typed).min(6) as f32 * 0.02;
            (masked(typed) == typed, chance * opinion.judgement.chance(opinion.kind) + fullness)
        };
        let mut backers: Vec<_> = backers.into_iter().map(|own| (merit(own), own.0)).collect();
        backers.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        let (mut reviews, mut texts) = (FxHashSet::default(), FxHashSet::default());
        let each = backers.into_iter().map(|own| own.1).filter(|own| reviews.insert(own.review));
        let (new, repeated): (Vec<_>, Vec<_>) =
            each.partition(|own| texts.insert(self.typed(own).to_lowercase()));
        let quote =
            |own: &Opinion| Evidence::quote(self.reviews, own.review, own.field, own.span.clone());
        let evidence = new.into_iter().chain(repeated).take(quotes).filter_map(quote).collect();
        Point {
            text,
            aspect: String::new(),
            support: positions.len(),
            backers: positions,
            evidence,
        }
    }
}

/// The opinions of `hits`, each with its probability.
pub(crate) fn ranked<'a>(hits: &[Hit], opinions: &[&'a Opinion]) -> Vec<(&'a Opinion, f32)> {
    hits.iter().map(|hit| (opinions[hit.at()], hit.chance)).collect()
}

impl fmt::Debug for Opinions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Opinions({} in {} reviews)", self.all().count(), self.readings.len())
    }
}

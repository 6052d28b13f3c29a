//! The default summariser.

use std::fmt;
use std::sync::Arc;

use subsumm_core::{
    Error, Perspective, Rating, Result, Review, Sampler, Scored, Summarizer, Summary,
};

use crate::opinions::QUOTES;
use crate::points::{self, Chosen, Room};
use crate::reader::{Embedded, Kind, OpinionReader};
use crate::reading::{Opinion, Reading};
use crate::topics::Topics;
use crate::verdict::{self, Findings, UNHAPPY};
use crate::{Opinions, alerts, candidates};

/// Finds what reviewers talk about and what most of them say, and counts both by meaning.
///
/// ```
/// use subsumm_core::{Review, Summarizer};
/// use subsumm_opinions::KeyPoints;
///
/// let reviews = ["Easy to clean, but the lid leaks.", "Tea leaked out of the lid."].map(Review::new);
/// let summary = KeyPoints::new().points(5)?.topics(["lid", "price"])?.summarize(&reviews)?;
/// assert_eq!((&*summary.cons[0].text, summary.cons[0].support), ("The lid leaks.", 2));
/// assert_eq!(summary.topics[0].complaints, [0, 1]);
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Clone)]
pub struct KeyPoints {
    reader: Arc<dyn OpinionReader>,
    sampler: Option<(Arc<dyn Sampler>, u64)>,
    on_progress: Arc<dyn Fn(usize, usize) + Send + Sync>,
    topics: Option<Vec<String>>,
    points: Option<usize>,
    words: usize,
    quotes: usize,
}

impl KeyPoints {
    /// The smallest budget, which leaves room for one short point.
    pub const FEWEST_WORDS: usize = Summary::FEWEST_WORDS;
    /// The most topics that can be named.
    pub const MOST_TOPICS: usize = 1000;

    /// The embedded reader, and a length that grows with the number of reviews.
    pub fn new() -> Self {
        Self {
            reader: Arc::new(Embedded),
            sampler: None,
            on_progress: Arc::new(|_, _| {}),
            topics: None,
            points: None,
            words: usize::MAX,
            quotes: QUOTES,
        }
    }

    /// At most `words` words in each section.
    pub fn with_words(words: usize) -> Result<Self> {
        Error::at_least("the word budget", Self::FEWEST_WORDS, words)?;
        Ok(Self { words, ..Self::new() })
    }

    /// At most `count` pros, and as many cons and requests.
    pub fn points(self, count: usize) -> Result<Self> {
        Error::at_least("the number of points", 1, count)?;
        Ok(Self { points: Some(count), ..self })
    }

    /// At most `count` quotes for each point, in place of three. `usize::MAX` quotes every backer.
    pub fn quotes(self, count: usize) -> Self {
        Self { quotes: count, ..self }
    }

    /// Counts the topics of these names, in this order, in place of those that it would find.
    pub fn topics(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let names: Vec<String> =
            names.into_iter().map(|name| name.as_ref().trim().to_owned()).collect();
        if !(1..=Self::MOST_TOPICS).contains(&names.len()) {
            return Err(Error::invalid(format!("1 to {} topics", Self::MOST_TOPICS), names.len()));
        }
        for (at, name) in names.iter().enumerate() {
            if !name.contains(char::is_alphanumeric) {
                return Err(Error::invalid(
                    "a word in the name of each topic",
                    format!("{name:?}"),
                ));
            }
            if names[..at].iter().any(|earlier| earlier.eq_ignore_ascii_case(name)) {
                return Err(Error::invalid("each topic once", format!("{name:?} twice")));
            }
        }
        Ok(Self { topics: Some(names), ..self })
    }

    /// Reads with `reader`, such as a [`Multilingual`](crate::Multilingual).
    pub fn reader(self, reader: impl OpinionReader + 'static) -> Self {
        Self { reader: Arc::new(reader), ..self }
    }

    /// Shows only the pros and cons that the reviews which `sampler` picks have. They are still
    /// counted in all reviews. A review's value is the number of its opinions on that side.
    pub fn sampler(self, sampler: impl Sampler + 'static, seed: u64) -> Self {
        Self { sampler: Some((Arc::new(sampler), seed)), ..self }
    }

    /// Calls `report` with how many of an entity's reviews have been read, and of how many.
    pub fn on_progress(self, report: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self { on_progress: Arc::new(report), ..self }
    }

    /// Reads `reviews`, which is the costly step, to summarise them or to check statements.
    pub fn read<'a>(&self, reviews: &'a [Review]) -> Result<Opinions<'a>> {
        Opinions::new(reviews, self.reader.clone(), &*self.on_progress)
    }

    /// The summary of reviews that have been read already.
    pub fn of(&self, opinions: &Opinions<'_>) -> Result<Summary> {
        self.write(opinions, Default::default())
    }

    /// `generated` has further candidates for the pros and the cons.
    pub(crate) fn write(
        &self,
        opinions: &Opinions<'_>,
        generated: [Vec<String>; 2],
    ) -> Result<Summary> {
        let topics = match &self.topics {
            Some(names) => Topics::named(opinions, names)?,
            None => Topics::find(opinions)?,
        };
        let section = |kind, generated| self.section(opinions, &topics, kind, generated);
        let (pros, cons) = rayon::join(
            || section(Kind::Praise, &generated[0]),
            || section(Kind::Complaint, &generated[1]),
        );
        let (pros, cons, requests) = (pros?, cons?, section(Kind::Request, &[])?);
        let alerts = alerts::find(opinions, self.quotes);
        let findings =
            Findings { pros: &pros, cons: &cons, topics: &topics.counted, alerts: &alerts };

        let complaining = verdict::union(cons.iter().map(|con| &*con.point.backers));
        let unhappy = || opinions.readings.iter().filter(|reading| reading.stars <= UNHAPPY);
        let points = |chosen: Vec<Chosen>| chosen.into_iter().map(|own| own.point).collect();
        Ok(Summary {
            unhappy: unhappy().count(),
            explained: unhappy()
                .filter(|own| complaining.binary_search(&own.review).is_ok())
                .count(),
            verdict: verdict::write(opinions, &findings, self.words),
            pros: points(pros),
            cons: points(cons),
            requests: points(requests),
            alerts: alerts.into_iter().map(|own| own.0).collect(),
            topics: topics.counted,
            ..opinions.census()
        })
    }

    fn section(
        &self,
        opinions: &Opinions<'_>,
        topics: &Topics,
        kind: Kind,
        generated: &[String],
    ) -> Result<Vec<Chosen>> {
        let pool = opinions.specific(&[kind]);
        let candidates = candidates::find(
            opinions,
            kind,
            &pool,
            &self.sources(opinions, kind, &pool)?,
            generated,
        )?;
        // One more for each doubling of the reviews: 8 for a hundred, and 15 for ten thousand.
        let usual = (2 + opinions.readings.len().ilog2() as usize).max(5);
        let points = self.points.unwrap_or(if kind == Kind::Request { 5 } else { usual });
        Ok(points::choose(
            opinions,
            topics,
            &pool,
            candidates,
            Room { points, words: self.words, quotes: self.quotes },
        ))
    }

    /// The opinions of `pool` in the reviews that the sampler picks.
    fn sources<'a>(
        &self,
        opinions: &Opinions<'_>,
        kind: Kind,
        pool: &[&'a Opinion],
    ) -> Result<Vec<&'a Opinion>> {
        let (Some((sampler, seed)), Kind::Praise | Kind::Complaint) = (&self.sampler, kind) else {
            return Ok(pool.to_vec());
        };
        let score = |own: &Reading| {
            let value = own.opinions.iter().filter(|opinion| opinion.kind == kind).count() as f32;
            Ok(Scored {
                review: &opinions.reviews[own.review],
                sentiment: Rating::new(own.stars)?,
                value,
            })
        };
        let scored: Vec<Scored<'_>> = opinions.readings.iter().map(score).collect::<Result<_>>()?;
        let section = if kind == Kind::Praise { Perspective::Pros } else { Perspective::Cons };
        let picks = sampler.sample(&scored, section, *seed).into_iter();
        let mut picks: Vec<usize> =
            picks.filter_map(|at| Some(opinions.readings.get(at)?.review)).collect();
        picks.sort_unstable();
        Ok(pool.iter().copied().filter(|own| picks.binary_search(&own.review).is_ok()).collect())
    }
}

impl Default for KeyPoints {
    fn default() -> Self {
        Self::new()
    }
}

impl Summarizer for KeyPoints {
    fn summarize(&self, reviews: &[Review]) -> Result<Summary> {
        self.of(&self.read(reviews)?)
    }

    fn batch_reviews(&self) -> usize {
        500 * rayon::current_num_threads()
    }
}

impl fmt::Debug for KeyPoints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyPoints")
            .field("topics", &self.topics)
            .field("points", &self.points)
            .field("words", &self.words)
            .field("quotes", &self.quotes)
            .finish_non_exhaustive()
    }
}

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use crate::{Side, Topic};

/// A side of a labelled topic is scored if it has this many reviews.
const FEWEST_REVIEWS: usize = 10;
/// It is paired with one of this many topics, so that a longer list gains nothing.
const MOST_TOPICS: usize = 20;
/// So many of an entity's complaints are its largest,
const LARGEST: usize = 3;
/// and one is found from this F1.
const FOUND: f64 = 0.4;

/// Gathers how well the topics of many summaries agree with labelled ones.
///
/// A theme is one side of a labelled topic, with at least ten reviews. Each is paired with the same
/// side of one of a summary's first twenty topics: the best pairs first, and none twice.
///
/// ```
/// use subsumm::{Topic, TopicEvaluation};
///
/// let topic = |name: &str, count| Topic { name: name.into(), praise: (0..count).collect(), complaints: vec![] };
/// let mut evaluation = TopicEvaluation::new();
/// evaluation.add(&[topic("cost", 10)], &[topic("price", 30)]);
/// assert_eq!(evaluation.scores().map(|scores| scores.f1), Some(0.5));
/// ```
#[derive(Debug, Clone, Default)]
pub struct TopicEvaluation {
    is_named: bool,
    themes: Vec<Theme>,
}

#[derive(Debug, Clone, Copy)]
struct Theme {
    f1: f64,
    count_error: f64,
    is_largest_complaint: bool,
}

/// How well topics agree with labels.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "section", rename = "topics")]
#[non_exhaustive]
pub struct TopicScores {
    /// How many themes were scored.
    pub themes: usize,
    /// The mean F1 between a theme's reviews and its pair's. One without a pair scores 0.
    pub f1: f64,
    /// The median of the difference between the two counts, as a share of the labelled one.
    pub count: f64,
    /// The share of each entity's three largest complaints that reach an F1 of 0.4, if there are any.
    pub top: Option<f64>,
}

impl TopicEvaluation {
    /// An evaluation with nothing in it yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, but it pairs each theme with the topic of its own name.
    pub fn by_name() -> Self {
        Self { is_named: true, ..Self::default() }
    }

    /// Scores the topics that were `found` in one entity.
    pub fn add(&mut self, found: &[Topic], labelled: &[Topic]) {
        let found = if self.is_named { found } else { &found[..found.len().min(MOST_TOPICS)] };
        for side in [Side::Praise, Side::Complaint] {
            let reviews = |topic: &Topic| topic.side(side).iter().copied().collect::<BTreeSet<_>>();
            let mut themes: Vec<_> =
                labelled.iter().map(|topic| (&topic.name, reviews(topic))).collect();
            themes.retain(|theme| theme.1.len() >= FEWEST_REVIEWS);
            themes.sort_by_key(|theme| Reverse(theme.1.len()));

            let mut pairs = Vec::new();
            for (at, (topic, counted)) in found.iter().zip(found.iter().map(reviews)).enumerate() {
                for (theme, (name, labelled)) in themes.iter().enumerate() {
                    let f1 = 2.0 * (labelled & &counted).len() as f64
                        / (labelled.len() + counted.len()) as f64;
                    pairs.extend((!self.is_named || **name == topic.name).then_some((
                        f1,
                        theme,
                        at,
                        counted.len(),
                    )));
                }
            }
            pairs.sort_by(|a, b| {
                b.0.total_cmp(&a.0).then((themes[b.1].0, b.2).cmp(&(themes[a.1].0, a.2)))
            });
            let (mut paired, mut taken) = (vec![None; themes.len()], BTreeSet::new());
            for (f1, theme, at, counted) in pairs {
                if paired[theme].is_none() && taken.insert(at) {
                    paired[theme] = Some((f1, counted));
                }
            }
            self.themes.extend(paired.into_iter().zip(themes).enumerate().map(
                |(rank, (pair, (_, labelled)))| {
                    let (f1, counted) = pair.unwrap_or_default();
                    let count_error =
                        labelled.len().abs_diff(counted) as f64 / labelled.len() as f64;
                    Theme {
                        f1,
                        count_error,
                        is_largest_complaint: side == Side::Complaint && rank < LARGEST,
                    }
                },
            ));
        }
    }

    /// `None` if there was no theme.
    pub fn scores(&self) -> Option<TopicScores> {
        let mean = |values: Vec<f64>| {
            (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
        };
        let f1 = mean(self.themes.iter().map(|theme| theme.f1).collect())?;
        let mut errors: Vec<f64> = self.themes.iter().map(|theme| theme.count_error).collect();
        errors.sort_by(f64::total_cmp);
        let largest = self.themes.iter().filter(|theme| theme.is_largest_complaint);
        Some(TopicScores {
            themes: errors.len(),
            f1,
            count: errors[(errors.len() - 1) / 2].midpoint(errors[errors.len() / 2]),
            top: mean(largest.map(|theme| f64::from(theme.f1 >= FOUND)).collect()),
        })
    }
}

//! Reports about the same place and the same problem.

mod place;
mod topic;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use subsumm_core::{Error, Evidence, Field, Point, Result, Review, Summarizer, Summary};

use crate::extract::Extract;
use crate::line::{Condenser, Line};
use place::{Whereabouts, place};
use topic::Topic;

/// The cosine with a group's words from which a report is about its problem.
const ALIKE: f32 = 0.28;
/// A report is compared with so many of its place's latest groups.
const MOST_RIVALS: usize = 200;
const QUOTES: usize = 3;

/// Reports that belong together.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HotSpot {
    /// The most exact place or organisation that they all name, or empty for a lone report
    /// without one.
    pub place: String,
    /// The line of the most typical of them.
    pub summary: String,
    /// Their positions in the input, from 0.
    pub reports: Vec<usize>,
}

/// Groups `reports` by the place and the problem of their `lines`, with the largest group first.
/// Each report that has a line is in one group.
///
/// ```
/// use subsumm_complaints::{Condenser, Extract, hot_spots};
///
/// let reports = ["枫林小区电梯经常故障。", "枫林小区垃圾无人清理。", "枫林小区的电梯又出故障了。"];
/// let spots = hot_spots(&reports, &Extract::new().condense_all(&reports)?);
/// assert_eq!((&*spots[0].place, &spots[0].reports[..]), ("枫林小区", &[0, 2][..]));
/// # Ok::<(), subsumm_core::Error>(())
/// ```
pub fn hot_spots(reports: &[&str], lines: &[Line]) -> Vec<HotSpot> {
    let mut places = FxHashMap::<Result<String, usize>, Vec<usize>>::default();
    for (at, line) in
        lines.iter().enumerate().take(reports.len()).filter(|(_, line)| !line.summary.is_empty())
    {
        let key = place(line).map(|_| Whereabouts::of(line).key());
        places.entry(key.ok_or(at)).or_default().push(at);
    }
    let by_place =
        places.into_par_iter().flat_map_iter(|(_, members)| by_problem(&members, reports, lines));
    let mut spots: Vec<HotSpot> = by_place.collect();
    spots.sort_by_key(|spot| (std::cmp::Reverse(spot.reports.len()), spot.reports[0]));
    spots
}

fn by_problem(members: &[usize], reports: &[&str], lines: &[Line]) -> Vec<HotSpot> {
    let mut groups: Vec<(Vec<usize>, Topic, Whereabouts)> = Vec::new();
    for &at in members {
        let topic =
            if members.len() > 1 { Topic::new(reports[at], &lines[at]) } else { Topic::default() };
        let place = Whereabouts::of(&lines[at]);
        let near = groups.iter_mut().rev().take(MOST_RIVALS).filter(|group| group.2.allows(&place));
        let alike = near.map(|group| (topic.cosine(&group.1), group)).filter(|own| own.0 >= ALIKE);
        match alike.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, (members, topics, places))) => {
                members.push(at);
                topics.add(topic);
                places.add(place);
            }
            None => groups.push((vec![at], topic, place)),
        }
    }
    let spot = |(reports, all, _): (Vec<usize>, Topic, Whereabouts)| {
        let typical = |&at: &usize| {
            (if reports.len() > 1 { Topic::new("", &lines[at]).cosine(&all) } else { 0.0 }, at)
        };
        let line = &lines[reports
            .iter()
            .rev()
            .map(typical)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(reports[0], |best| best.1)];
        HotSpot {
            place: place(line).unwrap_or_default().to_owned(),
            summary: line.summary.clone(),
            reports,
        }
    };
    groups.into_iter().map(spot).collect()
}

/// Summarises reports as their hot spots: each is a con, whose aspect is its place. The verdict is
/// the largest. A quote is the place as one of the reports gives it, since the rest may be private.
///
/// ```
/// use subsumm_complaints::HotSpots;
/// use subsumm_core::{Review, Summarizer};
///
/// let reports = ["枫林小区电梯经常故障。", "枫林小区的电梯又出故障了。"].map(Review::new);
/// assert_eq!(HotSpots::default().summarize(&reports)?.cons[0].support, 2);
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct HotSpots<C = Extract>(pub C);

impl Default for HotSpots {
    fn default() -> Self {
        Self(Extract::new())
    }
}

impl<C: Condenser> Summarizer for HotSpots<C> {
    fn summarize(&self, reviews: &[Review]) -> Result<Summary> {
        let reports: Vec<&str> = reviews.iter().map(|review| &*review.text).collect();
        let lines = self.0.condense_all(&reports)?;
        let quote = |&at: &usize| {
            let entity = lines[at].entities.last()?;
            Evidence::quote(reviews, at, Field::Text, entity.start..entity.end)
        };
        let point = |spot: HotSpot| Point {
            support: spot.reports.len(),
            evidence: spot.reports.iter().filter_map(quote).take(QUOTES).collect(),
            backers: spot.reports,
            text: spot.summary,
            aspect: spot.place,
        };
        let cons: Vec<Point> = hot_spots(&reports, &lines).into_iter().map(point).collect();
        let verdict = vec![cons.first().cloned().ok_or(Error::NoReviews { blank: reviews.len() })?];
        let used = cons.iter().map(|point| point.support).sum();
        Ok(Summary {
            reviews: used,
            skipped: reviews.len() - used,
            verdict,
            cons,
            ..Summary::default()
        })
    }
}

//! What reviewers talk about: a few names that between them cover most opinions.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use subsumm_core::{Result, Topic};

use crate::Opinions;
use crate::matching::{self, Hit, Planes, Taken, spaced};
use crate::names::Phrases;
use crate::reader::{HEADS, Kind, STOCK};
use crate::reading::Opinion;
use crate::wording::{Stem, are_used, stems};

/// An opinion is about a topic from this probability.
const IS_ABOUT: f32 = 0.33;
/// Only opinions that are this sure help to choose the topics.
const SURELY_ABOUT: f32 = 0.5;
const MOST_TOPICS: usize = 20;
/// Names are chosen on at most this many opinions, and then counted on all.
const SAMPLE: usize = 5000;
/// A topic needs this share of its opinions to be about no earlier topic.
const LEAST_NEW: f32 = 0.3;
/// A name that few businesses share must be in this share of its opinions,
const NAMED_BY: f32 = 0.3;
/// and its opinions weigh less, since the reader knows it less well. It knows an entity's own least.
const RARE_NAME_WEIGHT: f32 = 0.9;
const OWN_NAME_WEIGHT: f32 = 0.75;

pub(crate) struct Topics {
    pub counted: Vec<Topic>,
    planes: Planes,
}

impl Topics {
    /// The topics that `opinions` have, most discussed first.
    pub fn find(opinions: &Opinions<'_>) -> Result<Self> {
        let sample = spaced(&opinions.specific(&Kind::ALL), SAMPLE);
        let used: FxHashSet<Stem> =
            sample.iter().flat_map(|own| own.stems.iter().copied()).collect();
        let phrases =
            Phrases::count(opinions, &spaced(&opinions.all().collect::<Vec<_>>(), SAMPLE));
        let stock =
            STOCK.names().filter(|entry| entry.stems.iter().all(|stem| used.contains(stem)));
        let stock: Vec<_> = stock
            .filter(|entry| entry.stems.is_empty() || !phrases.is_product(entry.text))
            .collect();
        let known: FxHashSet<Vec<Stem>> = stock.iter().map(|entry| stems(entry.text)).collect();
        let (own, own_planes) = phrases.names(opinions, |phrase| known.contains(&stems(phrase)))?;

        let names: Vec<&str> =
            stock.iter().map(|entry| entry.text).chain(own.iter().map(|own| &**own)).collect();
        let planes = STOCK.planes(&stock).join(&own_planes);
        let hits = planes.hits(&sample, SURELY_ABOUT);
        let weight = |at: usize| {
            let is_common = stock.get(at).is_some_and(|entry| entry.stems.is_empty());
            let is_used = || {
                are_used(&stems(names[at]), hits[at].iter().map(|hit| sample[hit.at()]), NAMED_BY)
            };
            let weight = if at < stock.len() { RARE_NAME_WEIGHT } else { OWN_NAME_WEIGHT };
            if is_common { 1.0 } else { f32::from(is_used()) * weight }
        };
        let weights: Vec<f32> = (0..names.len()).map(weight).collect();
        let chosen = cover(&hits, &weights, &sample, opinions.least_support());

        let counted = count(opinions, chosen.iter().map(|&at| names[at]), &planes.select(&chosen));
        let mut counted: Vec<(usize, Topic)> = chosen.into_iter().zip(counted).collect();
        counted.sort_by_key(|(_, topic)| Reverse(topic.praise.len() + topic.complaints.len()));
        let (chosen, counted): (Vec<usize>, _) = counted.into_iter().unzip();
        Ok(Self { counted, planes: planes.select(&chosen) })
    }

    /// The topics of these names, in their order.
    pub fn named(opinions: &Opinions<'_>, names: &[String]) -> Result<Self> {
        let planes = HEADS.topics(opinions.meanings(names)?.view());
        Ok(Self { counted: count(opinions, names.iter().map(|name| &**name), &planes), planes })
    }

    /// The name of the topic that most of `backers` are about, or "other".
    pub fn of(&self, backers: &[&Opinion]) -> String {
        nearest(&self.planes, backers).map_or("other", |at| &self.counted[at].name).to_owned()
    }
}

/// The same, among the topics that most businesses have.
pub(crate) fn nearest_in_stock(backers: &[&Opinion]) -> String {
    let common: Vec<_> = STOCK.names().filter(|entry| entry.stems.is_empty()).collect();
    nearest(&STOCK.planes(&common), backers).map_or("other", |at| common[at].text).to_owned()
}

fn nearest(planes: &Planes, backers: &[&Opinion]) -> Option<usize> {
    let backers = spaced(backers, 200);
    let sums = planes
        .hits(&backers, IS_ABOUT)
        .into_iter()
        .map(|hits| hits.iter().map(|hit| hit.chance).sum::<f32>());
    let (at, sum) = sums.enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
    (sum * 4.0 >= backers.len() as f32).then_some(at)
}

/// Takes in turn the name that adds the most opinions to those covered.
fn cover(hits: &[Vec<Hit>], weights: &[f32], sample: &[&Opinion], least: usize) -> Vec<usize> {
    let (mut taken, mut chosen) = (Taken::none_of(sample), Vec::new());
    let mut open: Vec<usize> = (0..hits.len()).filter(|&at| weights[at] > 0.0).collect();
    while chosen.len() < MOST_TOPICS {
        open.retain(|&at| {
            let new = taken.free(&hits[at]).map(|hit| sample[hit.at()]);
            taken.free_share(&hits[at]) >= LEAST_NEW && matching::reviews(new).len() >= least
        });
        let gain = |&at: &usize| {
            (at, weights[at] * taken.free(&hits[at]).map(|hit| hit.chance).sum::<f32>())
        };
        let Some((best, _)) = open.iter().rev().map(gain).max_by(|a, b| a.1.total_cmp(&b.1)) else {
            break;
        };
        taken.take(&hits[best]);
        chosen.push(best);
    }
    chosen
}

fn count<'a>(
    opinions: &Opinions<'_>,
    names: impl Iterator<Item = &'a str>,
    planes: &Planes,
) -> Vec<Topic> {
    let [praise, complaints] = [Kind::Praise, Kind::Complaint].map(|kind| {
        let own = opinions.specific(&[kind]);
        let hits = planes.hits(&own, IS_ABOUT).into_iter();
        hits.map(move |hits| matching::reviews(hits.iter().map(|hit| own[hit.at()])))
    });
    let topic = |(name, (praise, complaints)): (&str, _)| Topic {
        name: name.to_owned(),
        praise,
        complaints,
    };
    names.zip(praise.zip(complaints)).map(topic).collect()
}

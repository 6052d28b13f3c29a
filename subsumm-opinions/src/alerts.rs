//! Reports of harm, which matter however few reviews make them.

use std::cmp::Reverse;

use subsumm_core::{Point, Rating, Review};

use crate::Opinions;
use crate::reader::{Harm, Kind};
use crate::verdict::{HAPPY, UNHAPPY};

/// The probability from which a complaint reports a harm. A harm in a happy review is most often
/// the one that the product was bought against.
fn least_chance(review: &Review) -> f32 {
    match review.rating.map(Rating::stars) {
        Some(..=UNHAPPY) => 0.6,
        Some(HAPPY..) => 0.99,
        _ => 0.8,
    }
}

impl Harm {
    /// Its name, and words that are true of every report of it.
    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Fire => ["fire", "fire, smoke or burning"],
            Self::Shock => ["shock", "an electric shock"],
            Self::Injury => ["injury", "an injury"],
            Self::Illness => ["illness", "illness or a bad reaction"],
            Self::Fraud => ["fraud", "fraud or theft"],
        }
    }
}

/// A point for each harm that is reported, the most reported first, with the words for that harm.
pub(crate) fn find(opinions: &Opinions<'_>, quotes: usize) -> Vec<(Point, &'static str)> {
    let alert = |harm: Harm| {
        let complaints = opinions.all().filter(|own| own.kind == Kind::Complaint);
        let reports = complaints
            .filter(|own| own.judgement.harm.0 == harm)
            .map(|own| (own, own.judgement.harm.1));
        let [name, words] = harm.words();
        let point = opinions.point(
            format!("Reports of {words}."),
            reports.filter(|own| own.1 >= least_chance(&opinions.reviews[own.0.review])).collect(),
            quotes,
        );
        (point.support > 0).then(|| (Point { aspect: name.to_owned(), ..point }, words))
    };
    let mut alerts: Vec<_> = Harm::ALL.into_iter().filter_map(alert).collect();
    alerts.sort_by_key(|(point, _)| Reverse(point.support));
    alerts
}

//! A verdict in English, around the leading points in their own language.

use subsumm_core::Point;

use super::remarks::Remarks;
use crate::key_points::{MOSTLY_HAPPY, MOSTLY_UNHAPPY};

/// The leaning of three and a half stars.
const HAPPY: f32 = 0.25;

pub(super) fn write(remarks: &Remarks<'_>, pros: &[Point], cons: &[Point]) -> Vec<Point> {
    let leanings = || {
        remarks
            .leanings
            .iter()
            .zip(remarks.reviews)
            .filter_map(|(leaning, review)| Some(((*leaning)?, review)))
    };
    let [happy, unhappy] =
        [1.0, -1.0].map(|sign| leanings().filter(|own| own.0 * sign >= HAPPY).count());
    // Three stars are a vote. Words that the model cannot place are not.
    let votes = leanings()
        .filter(|(leaning, review)| leaning.abs() >= HAPPY || review.rating.is_some())
        .count();
    let (text, support, is_happy) = match [happy, unhappy].map(|count| count * 100 / votes.max(1)) {
        [MOSTLY_HAPPY..=100, _] => {
            (format!("Most reviewers are happy: {happy} of {votes}."), happy, true)
        }
        [_, MOSTLY_UNHAPPY..=100] => {
            (format!("Most reviewers are unhappy: {unhappy} of {votes}."), unhappy, false)
        }
        [0, 0] => ("The reviews take no clear side.".to_owned(), leanings().count(), true),
        _ => (
            format!("Opinions are mixed: {happy} happy, {unhappy} unhappy."),
            leanings().count(),
            happy >= unhappy,
        ),
    };
    let mut sides = [("praise", pros), ("complaint", cons)];
    sides.rotate_left(usize::from(!is_happy));
    let leads = sides.into_iter().filter_map(|(name, points)| {
        let lead = points.first()?;
        Some(Point {
            text: format!("The main {name} is “{}”.", lead.text.trim_end_matches(['.', '。'])),
            ..lead.clone()
        })
    });
    let evidence =
        sides[0].1.iter().filter_map(|point| point.evidence.first().cloned()).take(1).collect();
    [Point { text, aspect: "overall".to_owned(), support, evidence }]
        .into_iter()
        .chain(leads)
        .collect()
}

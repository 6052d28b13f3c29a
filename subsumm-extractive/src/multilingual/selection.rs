//! The remarks that most others echo, each unlike those before it.

use std::cmp::Reverse;

use ndarray::Axis;
use rustc_hash::{FxHashMap, FxHashSet};
use subsumm_core::Point;
use subsumm_core::text::{is_ideograph, plain};

use super::clauses::terms;
use super::remarks::{Remarks, sign};
use crate::Side;
use crate::opinions::QUOTES;

/// So many remarks are compared with all the others, which keeps the time linear.
const SHORTLIST: usize = 400;
/// From this cosine a remark backs another.
const ECHO: f32 = 0.76;
/// From this one, two points are one.
const REPEAT: f32 = 0.56;
/// From this cosine with a generic remark, one says nothing in particular.
const VAGUE: f32 = 0.76;
const WORDS: std::ops::RangeInclusive<usize> = 2..=12;
const MOST_POINTS: usize = 7;
/// Among so few reviews, one voice matters.
const FEW: usize = 30;

struct Candidate {
    remark: usize,
    /// The remarks that echo it, with their cosines.
    echoes: Vec<(usize, f32)>,
    support: usize,
}

pub(super) fn select(remarks: &Remarks<'_>, side: Side, mut budget: usize) -> Vec<Point> {
    let mut candidates = candidates(remarks, side);
    let merit = |own: &Candidate| {
        let remark = &remarks.all[own.remark];
        let clarity = (remark.polarity * sign(side)).min(3.0);
        (own.support as f32).ln() + 0.3 * clarity - 3.0 * (remark.vagueness - 0.5).max(0.0)
            + 0.5 * (remark.uses.len() as f32).ln()
            + 0.1 * remark.words.min(4) as f32
    };
    candidates.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    let least = (candidates.first().map_or(0, |best| best.support) / 30)
        .max(1 + usize::from(remarks.census.reviews > FEW));
    let (mut chosen, mut covered, mut points) =
        (Vec::<usize>::new(), FxHashSet::default(), Vec::new());
    for candidate in candidates.iter().filter(|candidate| candidate.support >= least) {
        let (vector, words) =
            (remarks.vectors.row(candidate.remark), remarks.all[candidate.remark].words);
        let shared = candidate.echoes.iter().filter(|echo| covered.contains(&echo.0)).count();
        let is_new = shared * 3 < candidate.echoes.len()
            && chosen.iter().all(|&other| remarks.vectors.row(other).dot(&vector) < REPEAT);
        if is_new && words <= budget && points.len() < MOST_POINTS {
            budget -= words;
            chosen.push(candidate.remark);
            covered.extend(candidate.echoes.iter().map(|echo| echo.0));
            points.push(point(remarks, side, candidate));
        }
    }
    points.sort_by_key(|point| Reverse(point.support));
    points
}

fn candidates(remarks: &Remarks<'_>, side: Side) -> Vec<Candidate> {
    let count = |at: usize| remarks.uses_on(&remarks.all[at], side).count();
    let taking_side: Vec<usize> = (0..remarks.all.len())
        .filter(|&at| remarks.all[at].vagueness < VAGUE && count(at) > 0)
        .collect();
    let mut shortlist = taking_side.clone();
    // A point's own reviews must lean its way, unless they are all there is.
    let leans = |at: usize| {
        remarks.all[at].uses.iter().map(|own| remarks.agreement(own.review, side)).sum::<f32>()
            > 0.0
    };
    let is_clear = |at: usize| remarks.all[at].polarity * sign(side) > 2.0;
    shortlist.retain(|&at| {
        WORDS.contains(&remarks.all[at].words)
            && (leans(at) || remarks.census.reviews <= FEW && is_clear(at))
    });
    shortlist.sort_by_cached_key(|&at| (Reverse(count(at)), remarks.all[at].words.abs_diff(4)));
    shortlist.truncate(SHORTLIST);
    let (vectors, mut echoes) =
        (remarks.vectors.select(Axis(0), &shortlist), vec![Vec::new(); shortlist.len()]);
    for others in taking_side.chunks(1024) {
        let cosines = vectors.dot(&remarks.vectors.select(Axis(0), others).t());
        for (echoes, cosines) in echoes.iter_mut().zip(cosines.outer_iter()) {
            echoes.extend(
                others.iter().copied().zip(cosines.iter().copied()).filter(|echo| echo.1 >= ECHO),
            );
        }
    }
    let candidate = |(remark, echoes): (usize, Vec<(usize, f32)>)| {
        let uses = echoes.iter().flat_map(|echo| remarks.uses_on(&remarks.all[echo.0], side));
        Candidate {
            remark,
            support: uses.map(|own| own.review).collect::<FxHashSet<_>>().len(),
            echoes,
        }
    };
    shortlist.into_iter().zip(echoes).map(candidate).collect()
}

fn point(remarks: &Remarks<'_>, side: Side, candidate: &Candidate) -> Point {
    // Each wording is quoted once, from the review that is most on this side.
    let surest = |&(at, cosine): &(usize, f32)| {
        let merits = remarks
            .uses_on(&remarks.all[at], side)
            .map(|own| (cosine + 0.4 * remarks.agreement(own.review, side), own));
        merits.reduce(|best, next| if next.0 > best.0 { next } else { best })
    };
    let (mut quotes, mut quoted): (Vec<_>, _) =
        (candidate.echoes.iter().filter_map(surest).collect(), FxHashSet::default());
    quotes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let quotes = quotes.into_iter().filter(|quote| quoted.insert(quote.1.review)).take(QUOTES);
    let typed = plain(remarks.all[candidate.remark].uses[0].text(remarks.reviews));
    let mut letters = typed.chars();
    let stop = if typed.contains(is_ideograph) { '。' } else { '.' };
    Point {
        text: letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .chain([stop])
            .collect(),
        aspect: aspect(remarks, candidate).unwrap_or_else(|| typed.to_lowercase()),
        support: candidate.support,
        evidence: quotes.filter_map(|quote| remarks.quote(quote.1)).collect(),
    }
}

/// The word of the point that its echoes use most, and other remarks least.
fn aspect(remarks: &Remarks<'_>, candidate: &Candidate) -> Option<String> {
    let own = terms(&remarks.all[candidate.remark].key);
    let counts = |among: &mut dyn Iterator<Item = usize>| {
        let mut counts = FxHashMap::<String, f32>::default();
        among
            .flat_map(|at| terms(&remarks.all[at].key))
            .filter(|term| own.contains(term))
            .for_each(|term| *counts.entry(term).or_default() += 1.0);
        counts
    };
    let within = counts(&mut candidate.echoes.iter().map(|echo| echo.0));
    let stride = remarks.all.len().div_ceil(5000);
    let everywhere = counts(&mut (0..remarks.all.len()).step_by(stride));
    let merit = |term: &String| {
        within.get(term).map_or(0.0, |count| {
            count * (6000.0 / (1.0 + everywhere.get(term).unwrap_or(&0.0))).ln()
        })
    };
    own.iter().rev().max_by(|a, b| merit(a).total_cmp(&merit(b))).cloned()
}

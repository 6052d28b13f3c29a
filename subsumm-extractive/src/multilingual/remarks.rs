//! What the reviews say, as vectors, and on which side.

use std::ops::Range;
use std::sync::LazyLock;

use ndarray::{Array1, Array2, Axis};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use subsumm_core::text::plain;
use subsumm_core::{Embedder, Error, Evidence, Field, Result, Review, Summary};

use super::clauses::{self, Clause};
use crate::Side;

/// What could be said of anything. The model carries it over to other languages.
const GENERIC: [&str; 36] = [
    "Great",
    "Very good",
    "Not bad",
    "I love it",
    "Excellent product",
    "I recommend it",
    "Thank you",
    "Very satisfied",
    "Five stars",
    "I will buy it again",
    "Bad",
    "Very bad",
    "Terrible",
    "I hate it",
    "Very disappointed",
    "Never again",
    "Bad review",
    "I am speechless",
    "Just so-so",
    "The worst ever",
    "I am so angry",
    "I have nothing to say",
    "Overall",
    "In my opinion",
    "I am sure",
    "I like it",
    "It is okay",
    "Good good good",
    "No",
    "Not worth it",
    "What a pity",
    "I do not know",
    "Never mind",
    "What is this",
    "I do not recommend it",
    "I think it is a shame",
];
/// A clause takes a side if the log-odds of its own words reach this.
const CLEAR: f32 = 1.2;

#[derive(Deserialize)]
struct Praise {
    bias: f32,
    weights: Vec<f32>,
}

static PRAISE: LazyLock<Praise> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../weights/multilingual.json")).expect("valid weights")
});

/// One distinct clause, however often it is said.
pub(super) struct Remark {
    pub key: String,
    pub words: usize,
    /// The log-odds that it is praise.
    pub polarity: f32,
    /// Its greatest cosine with a generic remark.
    pub vagueness: f32,
    pub uses: Vec<Use>,
}

pub(super) struct Use {
    pub review: usize,
    field: Field,
    span: Range<usize>,
}

pub(super) struct Remarks<'a> {
    pub reviews: &'a [Review],
    pub census: Summary,
    pub all: Vec<Remark>,
    /// A row for each remark.
    pub vectors: Array2<f32>,
    /// From -1 to 1, for each review that counts: by its rating, or else by its words.
    pub leanings: Vec<Option<f32>>,
}

impl<'a> Remarks<'a> {
    pub fn read(reviews: &'a [Review], embedder: &dyn Embedder) -> Result<Self> {
        let (census, mut all, mut leanings) = distinct(reviews)?;
        let typed = |remark: &Remark| plain(remark.uses[0].text(reviews));
        let texts: Vec<String> = all.par_iter().map(typed).collect();
        let vectors =
            embedder.embed(&texts.iter().map(String::as_str).chain(GENERIC).collect::<Vec<_>>())?;
        let expected = (all.len() + GENERIC.len(), PRAISE.weights.len());
        if vectors.dim() != expected {
            let expected = format!("{expected:?} values from {}", super::MULTILINGUAL_MODEL);
            return Err(Error::invalid(expected, format!("{:?}", vectors.dim())));
        }
        let (own, generic) = vectors.view().split_at(Axis(0), all.len());
        let (polarities, likenesses) =
            (own.dot(&Array1::from(PRAISE.weights.clone())), own.dot(&generic.t()));
        let mut sums = vec![(0.0, 0.0); reviews.len()];
        for ((remark, polarity), likenesses) in
            all.iter_mut().zip(polarities).zip(likenesses.outer_iter())
        {
            (remark.polarity, remark.vagueness) =
                (polarity + PRAISE.bias, likenesses.fold(0.0, |most, own| own.max(most)));
            for own in &remark.uses {
                sums[own.review].0 += (remark.polarity / 2.0).tanh();
                sums[own.review].1 += 1.0;
            }
        }
        for ((leaning, review), (sum, count)) in leanings.iter_mut().zip(reviews).zip(sums) {
            *leaning = leaning.map(|_| {
                review.rating.map_or(sum / (count + 0.5), |rating| (rating.stars() - 3.0) / 2.0)
            });
        }
        Ok(Self { reviews, census, all, vectors: own.to_owned(), leanings })
    }

    /// How far a review leans to `side`, from -1 to 1.
    pub fn agreement(&self, review: usize, side: Side) -> f32 {
        self.leanings[review].unwrap_or(0.0) * sign(side)
    }

    /// The uses of a remark that count on `side`. A review on the other side needs clearer words,
    /// and one on this side vouches for fainter ones. Five stars make no complaint.
    pub fn uses_on<'r>(&self, remark: &'r Remark, side: Side) -> impl Iterator<Item = &'r Use> {
        let clarity = remark.polarity * sign(side);
        remark.uses.iter().filter(move |own| {
            let (agreement, is_rated) =
                (self.agreement(own.review, side), self.reviews[own.review].rating.is_some());
            // The model hears "no noise" as a complaint, and "it tastes of plastic" as none.
            let pull = if is_rated && side == Side::Complaint { 1.1 } else { 0.6 };
            clarity > CLEAR * (1.0 - pull * agreement)
                && !(is_rated && side == Side::Complaint && agreement < -0.9)
        })
    }

    pub fn quote(&self, own: &Use) -> Option<Evidence> {
        Evidence::quote(self.reviews, own.review, own.field, own.span.clone())
    }
}

impl Use {
    pub fn text<'a>(&self, reviews: &'a [Review]) -> &'a str {
        &reviews[self.review].field(self.field)[self.span.clone()]
    }
}

pub(super) fn sign(side: Side) -> f32 {
    if side == Side::Praise { 1.0 } else { -1.0 }
}

/// The counts of the reviews, their distinct clauses, and a leaning of zero for each that counts.
fn distinct(reviews: &[Review]) -> Result<(Summary, Vec<Remark>, Vec<Option<f32>>)> {
    let split = |review: &Review| -> Vec<(Field, Clause)> {
        let of = |field| {
            clauses::split(review.field(field)).into_iter().map(move |clause| (field, clause))
        };
        of(Field::Title).chain(of(Field::Text)).collect()
    };
    let (mut census, mut all, mut leanings) =
        (Summary::default(), Vec::<Remark>::new(), vec![None; reviews.len()]);
    let (mut seen, mut positions) = (FxHashSet::default(), FxHashMap::default());
    for (review, clauses) in
        reviews.par_iter().map(split).collect::<Vec<_>>().into_iter().enumerate()
    {
        let own = &reviews[review];
        if ![Field::Title, Field::Text]
            .iter()
            .any(|&field| own.field(field).contains(char::is_alphanumeric))
        {
            census.skipped += 1;
            continue;
        }
        census.reviews += 1;
        if !clauses.is_empty()
            && !seen.insert(clauses.iter().map(|own| &*own.1.key).collect::<Vec<_>>().join(" "))
        {
            census.copies += 1;
            continue;
        }
        leanings[review] = Some(0.0);
        for (field, Clause { span, key, words }) in clauses {
            let at = *positions.entry(key.clone()).or_insert(all.len());
            all.extend((at == all.len()).then(|| Remark {
                key,
                words,
                polarity: 0.0,
                vagueness: 0.0,
                uses: Vec::new(),
            }));
            all[at].uses.push(Use { review, field, span });
        }
    }
    if census.reviews == 0 {
        Err(Error::NoReviews { blank: census.skipped })
    } else {
        Ok((census, all, leanings))
    }
}

//! How well each stage does on entities that it has not seen.

use rayon::prelude::*;
use subsumm_core::rouge::{Rouge, Unit};
use subsumm_core::{Entity, Perspective, Result, Review, Sentiment, Valuation};

use crate::corpus::references;

/// The share of rated reviews, three stars aside, that `sentiment` puts on their own side of three.
pub fn side_accuracy(sentiment: &dyn Sentiment, entities: &[Entity]) -> Result<f64> {
    let side = |stars: f32| stars.round().total_cmp(&3.0);
    let rated = entities.iter().flat_map(|entity| &entity.reviews);
    let rated =
        rated.filter_map(|review| Some((Review::new(&review.text), side(review.rating?.stars()))));
    let (reviews, sides): (Vec<_>, Vec<_>) = rated.filter(|(_, side)| side.is_ne()).unzip();
    let judged = sentiment.sentiment(&reviews)?.into_iter().zip(sides);
    Ok(mean(judged.map(|(rating, own)| f64::from(side(rating.stars()) == own))))
}

/// For each of [`Perspective::ALL`], the mean of Spearman's correlation between the values of an
/// entity's reviews and their ROUGE against its references.
pub fn rank_correlations(valuation: &dyn Valuation, entities: &[Entity]) -> Result<[f64; 3]> {
    let of_entity = |entity: &Entity| {
        let values = valuation.all_values(&entity.reviews)?;
        let texts = || entity.reviews.iter().map(|review| &*review.text);
        Ok(Perspective::ALL.map(|section| {
            let values: Vec<f64> =
                values[section as usize].iter().map(|&value| value.into()).collect();
            spearman(&values, &overlaps(texts(), entity, section)?)
        }))
    };
    let all: Vec<[Option<f64>; 3]> = entities.par_iter().map(of_entity).collect::<Result<_>>()?;
    Ok([0, 1, 2].map(|section| mean(all.iter().filter_map(|entity| entity[section]))))
}

/// Each text's mean F1 of ROUGE-1, -2 and -Lsum, or `None` if the section has no reference.
pub(crate) fn overlaps<'a>(
    texts: impl Iterator<Item = &'a str>,
    entity: &Entity,
    section: Perspective,
) -> Option<Vec<f64>> {
    let (references, mut rouge) = (references(entity, section), Rouge::new(Unit::Word));
    let overlap = |text: &str| {
        let scores = rouge.mean(&text.replace(" . ", "\n").replace(". ", ".\n"), &references);
        (scores.rouge1.f1 + scores.rouge2.f1 + scores.rouge_lsum.f1) / 3.0
    };
    (!references.is_empty()).then(|| texts.map(overlap).collect())
}

/// Positions from the highest value to the lowest.
pub(crate) fn best_first(values: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    order
}

/// `None` if either side has only ties.
pub(crate) fn spearman(a: &[f64], b: &[f64]) -> Option<f64> {
    let [a, b] = [a, b].map(centred_ranks);
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    Some(dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()).filter(|value| value.is_finite())
}

/// Ties share the mean of their ranks.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let (mut ranks, mut before) = (vec![0.0; values.len()], 0);
    for ties in best_first(values).chunk_by(|&a, &b| values[a] == values[b]) {
        let rank = before as f64 + (ties.len() as f64 - values.len() as f64) / 2.0;
        ties.iter().for_each(|&at| ranks[at] = rank);
        before += ties.len();
    }
    ranks
}

/// NaN for no values.
pub(crate) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

#[test]
fn spearman_with_ties_equals_scipys() {
    let found = spearman(&[1.0, 2.0, 3.0, 4.0, 5.0], &[5.0, 6.0, 7.0, 8.0, 7.0]).unwrap();
    assert!((found - 0.8207826816681233).abs() < 1e-12);
}

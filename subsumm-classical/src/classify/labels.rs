//! The classes that labels name.

use std::collections::BTreeMap;

use subsumm_core::{Error, Field, Result, Review};

/// The reviews that have a label and some text.
pub(super) struct Labelled<'a> {
    pub reviews: Vec<&'a Review>,
    /// The class of each.
    pub classes: Vec<usize>,
    /// Each class's label as it was first spelled: numbers in order, and then words.
    pub labels: Vec<String>,
}

impl<'a> Labelled<'a> {
    pub fn new(all: &'a [Review]) -> Result<Self> {
        let has_text = |review: &Review| {
            [Field::Text, Field::Title].iter().any(|&field| !review.field(field).trim().is_empty())
        };
        let label = |review: &'a Review| {
            let label = review.label.as_deref()?.trim();
            let is_missing =
                matches!(label, "" | "-" | "NA" | "N/A" | "n/a" | "#N/A" | "NULL" | "null" | "NaN");
            (!is_missing && has_text(review)).then_some((review, label))
        };
        let (reviews, typed): (Vec<_>, Vec<_>) = all.iter().filter_map(label).unzip();
        let spellings: BTreeMap<_, _> = typed.iter().rev().map(|&own| (key(own), own)).collect();
        let mut labels: Vec<String> = spellings.values().map(|&own| own.to_owned()).collect();
        let value = |label: &String| number(label).unwrap_or(f32::INFINITY);
        labels.sort_by(|a, b| value(a).total_cmp(&value(b)));
        if labels.len() < 2 {
            let found = labels.first().map_or("none".to_owned(), |only| format!("only {only:?}"));
            return Err(Error::invalid("reviews with at least two different labels", found));
        }
        if labels.len() > 20 && labels.len() * 2 > reviews.len() {
            let found = format!("{} labels on {} reviews", labels.len(), reviews.len());
            return Err(Error::invalid("labels that several reviews share", found));
        }
        let positions: BTreeMap<_, _> = labels.iter().map(|own| key(own)).zip(0..).collect();
        let classes = typed.into_iter().map(|own| positions[&key(own)]).collect();
        Ok(Self { reviews, classes, labels })
    }
}

/// "Pos" and "pos " are one label, and so are "1" and "1.0".
pub(super) fn key(label: &str) -> String {
    let label = label.trim().trim_end_matches('.');
    let whole = label.strip_suffix(".0").or(label.strip_suffix(",0"));
    whole.filter(|whole| number(whole).is_some()).unwrap_or(label).to_lowercase()
}

pub(super) fn number(label: &str) -> Option<f32> {
    label.replace(',', ".").parse().ok().filter(|value: &f32| value.is_finite())
}

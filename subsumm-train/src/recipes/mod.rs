//! One file for each recipe, which adds its method to [`Training`](crate::Training).

mod candidates;
mod generator;
mod sentiment;
mod stage1;
mod stage2;
mod valuation;

use std::collections::BTreeMap;

use subsumm_core::Perspective;

use crate::measures::mean;

/// The mean over the sections that have a value, and each value by name.
fn by_section(measure: &str, values: [f64; 3]) -> (f64, BTreeMap<String, f64>) {
    let named =
        Perspective::ALL.map(|section| (format!("{section} {measure}"), values[section as usize]));
    (mean(values.into_iter().filter(|value| value.is_finite())), named.into())
}

//! The one rule behind every count: an opinion belongs to a statement or a topic if its meaning
//! lies above that one's plane.

use ndarray::{Array1, Array2, ArrayView1, Axis, concatenate};
use rayon::prelude::*;

use crate::reader::{WIDTH, sigmoid};
use crate::reading::Opinion;

/// So many opinions are multiplied at once.
const BLOCK: usize = 256;

/// A meaning in a quarter of the memory.
#[derive(Debug)]
pub(crate) struct Meaning {
    values: [i8; WIDTH],
    scale: f32,
}

impl Meaning {
    pub fn new(vector: ArrayView1<'_, f32>) -> Self {
        let scale = vector.fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs())) / 127.0;
        Self { values: std::array::from_fn(|at| (vector[at] / scale).round() as i8), scale }
    }
}

/// The meanings of `opinions`, a row each.
pub(crate) fn meanings(opinions: &[&Opinion]) -> Array2<f32> {
    let mut values = Vec::with_capacity(opinions.len() * WIDTH);
    for Opinion { meaning, .. } in opinions {
        values.extend(meaning.values.iter().map(|&value| f32::from(value) * meaning.scale));
    }
    Array2::from_shape_vec((opinions.len(), WIDTH), values).expect("a row for each opinion")
}

/// A plane for each of some statements or topics. A general one lies low, so that many are above it.
pub(crate) struct Planes {
    pub normals: Array2<f32>,
    pub offsets: Array1<f32>,
}

/// An opinion that lies above a plane.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Hit {
    at: u32,
    /// The probability that it truly belongs.
    pub chance: f32,
}

impl Hit {
    /// Its position among the opinions that were searched.
    pub fn at(self) -> usize {
        self.at as usize
    }
}

impl Planes {
    pub fn join(&self, other: &Self) -> Self {
        Self {
            normals: concatenate![Axis(0), self.normals, other.normals],
            offsets: concatenate![Axis(0), self.offsets, other.offsets],
        }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            normals: self.normals.select(Axis(0), rows),
            offsets: self.offsets.select(Axis(0), rows),
        }
    }

    /// For each plane, the opinions that belong to it with at least the probability `least`, in order.
    pub fn hits(&self, opinions: &[&Opinion], least: f32) -> Vec<Vec<Hit>> {
        let least = (least / (1.0 - least)).ln();
        let search = |(block, opinions): (usize, &[&Opinion])| -> Vec<(usize, Hit)> {
            let products = self.normals.dot(&meanings(opinions).t());
            let mut found = Vec::new();
            for (plane, (row, offset)) in products.outer_iter().zip(&self.offsets).enumerate() {
                let above = row
                    .iter()
                    .zip(block * BLOCK..)
                    .filter(|(product, _)| *product + offset >= least);
                found.extend(above.map(|(product, at)| {
                    (plane, Hit { at: at as u32, chance: sigmoid(product + offset) })
                }));
            }
            found
        };
        let mut hits = vec![Vec::new(); self.offsets.len()];
        let found: Vec<_> = opinions.par_chunks(BLOCK).enumerate().map(search).collect();
        found.into_iter().flatten().for_each(|(plane, hit)| hits[plane].push(hit));
        hits
    }
}

/// The best hit of each review. A review's opinions are next to each other.
pub(crate) fn by_review<'a>(
    hits: &'a [Hit],
    opinions: &'a [&Opinion],
) -> impl Iterator<Item = Hit> + 'a {
    let runs = hits.chunk_by(|a, b| opinions[a.at()].review == opinions[b.at()].review);
    runs.filter_map(|run| run.iter().copied().max_by(|a, b| a.chance.total_cmp(&b.chance)))
}

/// The positions of the reviews of `opinions`, in order and once each.
pub(crate) fn reviews<'a>(opinions: impl IntoIterator<Item = &'a Opinion>) -> Vec<usize> {
    let mut reviews: Vec<usize> = opinions.into_iter().map(|opinion| opinion.review).collect();
    reviews.sort_unstable();
    reviews.dedup();
    reviews
}

/// At most `most` of `items`, evenly spaced.
pub(crate) fn spaced<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    let count = items.len().min(most);
    (0..count).map(|at| items[at * items.len() / count]).collect()
}

/// Which of some opinions are spoken for.
pub(crate) struct Taken(Vec<bool>);

impl Taken {
    pub fn none_of(opinions: &[&Opinion]) -> Self {
        Self(vec![false; opinions.len()])
    }

    pub fn take(&mut self, hits: &[Hit]) {
        hits.iter().for_each(|hit| self.0[hit.at()] = true);
    }

    pub fn free<'a>(&'a self, hits: &'a [Hit]) -> impl Iterator<Item = &'a Hit> {
        hits.iter().filter(|hit| !self.0[hit.at()])
    }

    pub fn free_share(&self, hits: &[Hit]) -> f32 {
        self.free(hits).count() as f32 / hits.len().max(1) as f32
    }
}

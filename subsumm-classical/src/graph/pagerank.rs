//! Weighted PageRank on an undirected graph that is never in memory as a whole.

use std::ops::Range;

use ndarray::{Array1, Array2, ArrayView1, s};
use rayon::prelude::*;

const DAMPING: f32 = 0.85;
const TOLERANCE: f32 = 1e-4;
/// The error shrinks by the damping in every round, so only rounding could use these up.
const MOST_ROUNDS: usize = 200;
const STRIP_ROWS: usize = 128;
/// Strips are kept between rounds in at most twice this. The others are computed again.
const KEPT_BYTES: usize = 256 << 20;

/// Each node's rank. It starts at 1, and is 0.15 for a node without links.
///
/// `links` gives the weights from some nodes to all nodes from the first of them on. They are not
/// negative, and those on and below the diagonal are ignored.
pub(super) fn pagerank(
    nodes: usize,
    links: impl Fn(Range<usize>) -> Array2<f32> + Sync,
) -> Array1<f32> {
    let strips = nodes.div_ceil(STRIP_ROWS);
    let strip = |at: usize| Strip::new(links(at * STRIP_ROWS..nodes.min((at + 1) * STRIP_ROWS)));
    let first_round = |at: usize| {
        let (strip, ones) = (strip(at), Array1::ones(nodes - at * STRIP_ROWS));
        // Later strips are shorter, and the last ones fit whatever they hold.
        let is_late = ones.len().pow(2) / 2 * size_of::<f32>() <= KEPT_BYTES;
        let room = if is_late { usize::MAX } else { KEPT_BYTES / strips };
        (strip.spread(ones.view()), strip.kept_within(room))
    };
    let (degrees, kept): (Vec<_>, Vec<_>) = (0..strips).into_par_iter().map(first_round).unzip();
    // A node without links passes nothing on, whatever its rank is divided by.
    let degrees = total(nodes, degrees).mapv(|degree| if degree > 0.0 { degree } else { 1.0 });

    let mut ranks = Array1::ones(nodes);
    for _ in 0..MOST_ROUNDS {
        let shares = &ranks / &degrees;
        // Waking threads would take longer than a small graph's round.
        let parts = kept.par_iter().enumerate().with_min_len(4).map(|(at, kept)| {
            let shares = shares.slice(s![at * STRIP_ROWS..]);
            kept.as_ref().map_or_else(|| strip(at).spread(shares), |kept| kept.spread(shares))
        });
        let next = total(nodes, parts.collect()) * DAMPING + (1.0 - DAMPING);
        let earlier = std::mem::replace(&mut ranks, next);
        if earlier.iter().zip(&ranks).all(|(a, b)| (a - b).abs() < TOLERANCE) {
            break;
        }
    }
    ranks
}

/// Adds the strips' parts in order, so that the number of threads changes nothing.
fn total(nodes: usize, parts: Vec<Array1<f32>>) -> Array1<f32> {
    let mut total = Array1::zeros(nodes);
    parts.iter().for_each(|part| total.slice_mut(s![nodes - part.len()..]).scaled_add(1.0, part));
    total
}

/// The links from a few nodes to later ones, counted from the first of them.
enum Strip {
    Dense(Array2<f32>),
    Sparse(Vec<Link>),
}

struct Link {
    from: u32,
    to: u32,
    weight: f32,
}

impl Strip {
    fn new(mut weights: Array2<f32>) -> Self {
        (0..weights.nrows()).for_each(|row| weights.slice_mut(s![row, ..=row]).fill(0.0));
        Self::Dense(weights)
    }

    /// The strip in its smaller form, if that takes at most `bytes`.
    fn kept_within(self, bytes: usize) -> Option<Self> {
        let Self::Dense(weights) = &self else { return Some(self) };
        let count = weights.fold(0, |count, &weight| count + usize::from(weight > 0.0));
        let (sparse, dense) = (count * size_of::<Link>(), weights.len() * size_of::<f32>());
        if sparse > dense.min(bytes) {
            return (dense <= bytes).then_some(self);
        }
        let mut links = Vec::with_capacity(count);
        for (row, from) in weights.outer_iter().zip(0..) {
            let linked = row.iter().zip(0..).filter(|(weight, _)| **weight > 0.0);
            links.extend(linked.map(|(&weight, to)| Link { from, to, weight }));
        }
        Some(Self::Sparse(links))
    }

    /// What each node gets of the others' `shares`, along these links in both directions.
    fn spread(&self, shares: ArrayView1<'_, f32>) -> Array1<f32> {
        let mut sums = Array1::zeros(shares.len());
        match self {
            Self::Dense(weights) => {
                for (from, row) in weights.outer_iter().enumerate() {
                    sums[from] += row.dot(&shares);
                    sums.scaled_add(shares[from], &row);
                }
            }
            Self::Sparse(links) => {
                for &Link { from, to, weight } in links {
                    sums[from as usize] += weight * shares[to as usize];
                    sums[to as usize] += weight * shares[from as usize];
                }
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `checks/graph_references.py` has the same rule, and wrote the ranks.
    fn weight(a: usize, b: usize, rarity: usize) -> f32 {
        let is_linked = a % 50 != 7 && b % 50 != 7 && (a * b + a + b).is_multiple_of(rarity);
        if is_linked { 1.0 + ((a + b) % 5) as f32 } else { 0.0 }
    }

    #[test]
    fn ranks_equal_networkx_on_dense_and_sparse_graphs_with_lone_nodes() {
        let references = include_str!("../../tests/networkx.json");
        for (rarity, expected) in
            serde_json::from_str::<Vec<(usize, Vec<f32>)>>(references).unwrap()
        {
            let nodes = expected.len();
            let ranks = pagerank(nodes, |rows| {
                let shape = (rows.len(), nodes - rows.start);
                Array2::from_shape_fn(shape, |(a, b)| {
                    weight(rows.start + a, rows.start + b, rarity)
                })
            });
            // networkx scales the ranks to sum to one.
            let gaps = &ranks / ranks.sum() / Array1::from(expected) - 1.0;
            assert!(gaps.iter().all(|gap| gap.abs() < 5e-4), "{gaps}");
        }
    }
}

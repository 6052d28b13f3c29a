//! Residual convolutions over three words at a time, with a head for polarity.

use ndarray::{Array2, ArrayView2, ShapeBuilder};

use super::Word;
use super::weights::{Table, Weights};

const WIDTH: usize = 32;
const LAYERS: usize = 3;

type State = [f32; WIDTH];

/// How likely a clause is to be praise and to be a complaint. What is left is neither.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Polarity {
    pub praise: f32,
    pub complaint: f32,
}

pub(super) struct Network {
    inputs: Table,
    layers: [Linear; LAYERS],
    hidden: Linear,
    polarity: Linear,
}

impl Network {
    pub fn new(weights: &Weights) -> Self {
        Self {
            inputs: weights.table("inputs"),
            layers: std::array::from_fn(|layer| Linear::new(weights, &format!("layers.{layer}"))),
            hidden: Linear::new(weights, "hidden"),
            polarity: Linear::new(weights, "polarity"),
        }
    }

    pub fn read(&self, clauses: &[impl AsRef<[Word]>]) -> Vec<Polarity> {
        // A row of zeros stands around each clause, so no clause sees its neighbours.
        let mut states: Vec<State> = vec![[0.0; WIDTH]];
        let mut rows = Vec::with_capacity(clauses.len());
        for clause in clauses.iter().map(AsRef::as_ref) {
            let start = states.len();
            states.resize(start + clause.len() + 1, [0.0; WIDTH]);
            for (state, word) in states[start..].iter_mut().zip(clause) {
                self.inputs.add(word.row, 1.0, state);
            }
            rows.push(start..start + clause.len());
        }

        for layer in &self.layers {
            let products = layer.product(windows(&states, 3));
            let products: &[State] = values(&products).as_chunks().0;
            for row in rows.iter().cloned().flatten() {
                for ((state, product), bias) in
                    states[row].iter_mut().zip(&products[row - 1]).zip(&layer.bias)
                {
                    *state += (product + bias).max(0.0);
                }
            }
        }

        let pooled: Vec<[f32; 2 * WIDTH]> =
            rows.into_iter().map(|rows| pool(&states[rows])).collect();
        let hidden = self.hidden.apply(ndarray::aview2(&pooled)).mapv_into(|value| value.max(0.0));
        let odds = self.polarity.apply(hidden.view()).mapv_into(|logit| logit.min(80.0).exp());
        let polarity = |odds: &[f32; 3]| {
            let sum: f32 = odds.iter().sum();
            Polarity { praise: odds[0] / sum, complaint: odds[1] / sum }
        };
        values(&odds).as_chunks().0.iter().map(polarity).collect()
    }
}

/// Each run of `size` states as one row. The rows overlap, so nothing is copied.
fn windows(states: &[State], size: usize) -> ArrayView2<'_, f32> {
    let shape = ((states.len() + 1).saturating_sub(size), size * WIDTH).strides((WIDTH, 1));
    ArrayView2::from_shape(shape, states.as_flattened()).unwrap_or_else(|_| {
        ArrayView2::from_shape((0, size * WIDTH), &[]).expect("no rows need no values")
    })
}

fn values(matrix: &Array2<f32>) -> &[f32] {
    matrix.as_slice().expect("a product is in row-major order")
}

/// The maximum and then the mean of `states`.
fn pool(states: &[State]) -> [f32; 2 * WIDTH] {
    let (mut max, mut mean) = (states.first().copied().unwrap_or_default(), [0.0; WIDTH]);
    let share = 1.0 / states.len() as f32;
    for state in states {
        for at in 0..WIDTH {
            max[at] = if state[at] > max[at] { state[at] } else { max[at] };
            mean[at] += state[at] * share;
        }
    }
    std::array::from_fn(|at| if at < WIDTH { max[at] } else { mean[at - WIDTH] })
}

struct Linear {
    /// `[inputs, outputs]`
    weight: Array2<f32>,
    bias: Vec<f32>,
}

impl Linear {
    fn new(weights: &Weights, name: &str) -> Self {
        Self {
            weight: weights.matrix(&format!("{name}.weight")).t().as_standard_layout().into_owned(),
            bias: weights.vector(&format!("{name}.bias")).to_vec(),
        }
    }

    /// Without the bias, for callers that add it in a pass of their own.
    fn product(&self, inputs: ArrayView2<'_, f32>) -> Array2<f32> {
        inputs.dot(&self.weight)
    }

    fn apply(&self, inputs: ArrayView2<'_, f32>) -> Array2<f32> {
        self.product(inputs) + ndarray::aview1(&self.bias)
    }
}

#[cfg(test)]
mod tests {
    use subsumm_core::text::tokens;

    use crate::model::{MODEL, words};

    /// All probes go through in one batch, so this also shows that clauses do not see each other.
    #[test]
    fn equals_pytorch() {
        let probes = include_str!("../../weights/probes.jsonl").lines();
        let probes: Vec<(String, Vec<String>, [f32; 3])> =
            probes.map(|line| serde_json::from_str(line).unwrap()).collect();
        let clauses: Vec<Vec<_>> =
            probes.iter().map(|own| words(&tokens(&own.0)).collect()).collect();
        let polarities = MODEL.network.read(&clauses);
        assert_eq!(polarities.len(), 4);
        for ((text, _, expected), found) in probes.iter().zip(polarities) {
            assert!((found.praise - expected[0]).abs() < 1e-4, "{text}: {found:?}");
            assert!((found.complaint - expected[1]).abs() < 1e-4, "{text}: {found:?}");
        }
    }
}

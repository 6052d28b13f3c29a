//! The LSTM against its equations in Burn's own operations, and the CRF against brute force.

use burn::tensor::activation::sigmoid;
use burn::tensor::{Device, Tensor, TensorData};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use subsumm_kernels::{Spans, best_paths, lstm, path_likelihoods};

fn drawn(shape: [usize; 2], seed: u64) -> Tensor<2> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let values: Vec<f32> =
        (0..shape[0] * shape[1]).map(|_| random.random_range(-1.5..1.5)).collect();
    Tensor::from_data(TensorData::new(values, shape), &Device::flex()).autodiff().require_grad()
}

/// Compares the values, and the gradients of a weighted sum of them.
fn assert_same(inputs: [&Tensor<2>; 2], outputs: [Tensor<2>; 2]) {
    let [ours, theirs] = outputs.map(|output| {
        let gradients = (output.clone() * drawn(output.dims(), 99)).sum().backward();
        let gradients = inputs.map(|input| input.grad(&gradients).unwrap().into_data());
        [output.into_data()]
            .iter()
            .chain(&gradients)
            .flat_map(|data| data.iter::<f32>())
            .collect::<Vec<_>>()
    });
    assert_eq!(ours.len(), theirs.len());
    assert!(ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < 1e-4), "{ours:?}\n{theirs:?}");
}

#[test]
fn the_lstm_follows_its_equations_in_both_directions() {
    let (spans, size) = (Spans::new([3, 1, 5, 0, 3]), 5);
    for is_reversed in [false, true] {
        let (gates, recurrent) = (drawn([spans.rows(), 4 * size], 1), drawn([4 * size, size], 2));
        let mut states = vec![None; spans.rows()];
        for span in spans.iter() {
            let [mut state, mut cell] =
                [(); 2].map(|()| Tensor::<2>::zeros([1, size], &gates.device()));
            for step in 0..span.len() {
                let row = if is_reversed { span.end - 1 - step } else { span.start + step };
                let sums =
                    gates.clone().narrow(0, row, 1) + state.matmul(recurrent.clone().transpose());
                let [input, forget, new, output] =
                    [0, 1, 2, 3].map(|at| sums.clone().narrow(1, at * size, size));
                cell = sigmoid(forget) * cell + sigmoid(input) * new.tanh();
                state = sigmoid(output) * cell.clone().tanh();
                states[row] = Some(state.clone());
            }
        }
        let plain = Tensor::cat(states.into_iter().flatten().collect(), 0);
        assert_same(
            [&gates, &recurrent],
            [lstm(gates.clone(), recurrent.clone(), &spans, is_reversed), plain],
        );
    }
}

#[test]
fn the_crf_equals_a_search_of_every_path() {
    const TAGS: usize = 3;
    let (spans, tags) = (Spans::new([4, 1, 2]), [0, 2, 2, 1, 1, 2, 0]);
    for seed in 0..8 {
        let (scores, transitions) =
            (drawn([spans.rows(), TAGS], seed), drawn([TAGS + 1; 2], seed + 50));
        let cell =
            |matrix: &Tensor<2>, row, column| matrix.clone().narrow(0, row, 1).narrow(1, column, 1);
        let total = |first: usize, path: &[usize]| {
            let edged = [&[TAGS], path, &[TAGS]].concat();
            let links = edged.windows(2).map(|pair| cell(&transitions, pair[0], pair[1]));
            let own = path.iter().enumerate().map(|(at, &tag)| cell(&scores, first + at, tag));
            links.chain(own).reduce(|a, b| a + b).unwrap()
        };
        let (mut likelihoods, mut best) = (Vec::new(), Vec::new());
        for span in spans.iter() {
            let digits = |number: usize| {
                (0..span.len() as u32).map(|at| number / TAGS.pow(at) % TAGS).collect()
            };
            let paths: Vec<Vec<usize>> = (0..TAGS.pow(span.len() as u32)).map(digits).collect();
            let totals = Tensor::cat(paths.iter().map(|path| total(span.start, path)).collect(), 0);
            best.push(paths[totals.clone().argmax(0).into_scalar::<i64>() as usize].clone());
            likelihoods.push(total(span.start, &tags[span]) - totals.exp().sum_dim(0).log());
        }
        assert_eq!(best_paths(scores.clone(), transitions.clone(), &spans), best);
        let ours = path_likelihoods(scores.clone(), transitions.clone(), &spans, &tags);
        assert_same([&scores, &transitions], [ours, Tensor::cat(likelihoods, 0)]);
    }
}

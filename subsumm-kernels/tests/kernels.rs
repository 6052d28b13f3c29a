//! Each tuned kernel, and its backward pass, against Burn's own operations.

use burn::tensor::{Device, Tensor, TensorData, activation, module};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use subsumm_kernels::{
    Attention, Dropout, Frozen, LowRank, Precision, Spans, add_and_norm, dense, gelu,
    log_likelihoods, most_likely,
};

fn random<const D: usize>(shape: [usize; D], seed: u64) -> Tensor<D> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let values: Vec<f32> =
        (0..shape.iter().product()).map(|_| random.random_range(-2.0..2.0)).collect();
    Tensor::from_data(TensorData::new(values, shape), &Device::flex())
}

/// The output, and each input's gradient of a random sum over it.
fn results<const N: usize>(
    shapes: [[usize; 2]; N],
    operation: impl Fn([Tensor<2>; N]) -> Tensor<2>,
) -> Vec<Tensor<2>> {
    let inputs: [_; N] =
        std::array::from_fn(|at| random(shapes[at], at as u64).autodiff().require_grad());
    let output = operation(inputs.clone());
    let gradients = (output.clone() * random(output.dims(), 99)).sum().backward();
    inputs.iter().map(|input| input.grad(&gradients).unwrap()).chain([output.inner()]).collect()
}

#[track_caller]
fn assert_agree<const N: usize>(
    shapes: [[usize; 2]; N],
    tolerance: f32,
    tuned: impl Fn([Tensor<2>; N]) -> Tensor<2>,
    plain: impl Fn([Tensor<2>; N]) -> Tensor<2>,
) {
    for (at, (tuned, plain)) in
        results(shapes, tuned).into_iter().zip(results(shapes, plain)).enumerate()
    {
        let size = |x: Tensor<2>| x.abs().max().into_scalar::<f32>();
        let gap = size(tuned - plain.clone()) / size(plain).max(1.0);
        assert!(gap < tolerance, "result {at} is off by {gap}");
    }
}

fn plain_attention(attention: Attention<'_>, [queries, keys, values]: [Tensor<2>; 3]) -> Tensor<2> {
    let (heads, width) = (attention.heads, queries.dims()[1]);
    let sequences = attention.queries.iter().zip(attention.keys.iter()).map(|(asking, asked)| {
        let split = |x: &Tensor<2>, rows: &std::ops::Range<usize>| {
            x.clone()
                .narrow(0, rows.start, rows.len())
                .reshape([rows.len(), heads, width / heads])
                .swap_dims(0, 1)
        };
        let mut scores = split(&queries, &asking).matmul(split(&keys, &asked).transpose());
        if attention.is_causal {
            scores = scores.clone() - scores.ones_like().triu(1) * 1e9;
        }
        let weights = activation::softmax(scores / ((width / heads) as f32).sqrt(), 2);
        weights.matmul(split(&values, &asked)).swap_dims(0, 1).reshape([asking.len(), width])
    });
    Tensor::cat(sequences.collect(), 0)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn linear_layers(rows in 1..150_usize, inputs in 1..1100_usize, outputs in 1..300_usize) {
        let (weight, bias) = (random([outputs, inputs], 7), random([outputs], 8));
        for (precision, tolerance) in [(Precision::F32, 1e-5), (Precision::Int8, 0.03)] {
            let layer = Frozen::with_backward(weight.clone(), bias.clone(), precision, precision);
            let plain = |x| dense(x, weight.clone(), bias.clone());
            assert_agree([[rows, inputs]], tolerance, |[x]| layer.forward(&x.into(), None), |[x]| plain(x));
            assert_agree(
                [[rows, inputs], [3, inputs], [outputs, 3]],
                tolerance,
                |[x, down, up]| layer.forward(&x.into(), Some(LowRank { down, up, scale: 0.5 })),
                |[x, down, up]| plain(x.clone()) + x.matmul(up.matmul(down).transpose()) * 0.5,
            );
            let x = random([rows, inputs], 9);
            let gap = layer.forward_gelu(&x.clone().into(), None) - gelu(layer.forward(&x.into(), None));
            let most = if precision == Precision::F32 { 0.0 } else { 4e-4 };
            prop_assert!(gap.abs().max().into_scalar::<f32>() <= most);
        }
    }

    #[test]
    fn rowwise_operations(rows in 1..40_usize, width in 3..200_usize) {
        let shape = [rows, width];
        assert_agree([shape], 1e-5, |[x]| gelu(x * 3.0), |[x]| activation::gelu(x * 3.0));
        assert_agree(
            [shape, shape, [1, width], [1, width]],
            1e-4,
            |[x, y, weight, bias]| add_and_norm(x, y, weight.squeeze_dim(0), bias.squeeze_dim(0), 1e-5),
            |[x, y, weight, bias]| module::layer_norm(x + y, weight.squeeze_dim(0), Some(bias.squeeze_dim(0)), 1e-5),
        );
        assert_agree([shape], 1e-5, |[x]| log_likelihoods(x, &vec![2; rows]), |[x]| {
            let all = activation::log_softmax(x, 1);
            Tensor::cat(vec![all.clone().narrow(1, 2, 1), all.mean_dim(1)], 1)
        });
        assert_agree([[rows + 2, width]], 1e-5, |[x]| Spans::new([rows, 2]).means(x), |[x]| {
            Tensor::cat(x.split_with_sizes(vec![rows, 2], 0).into_iter().map(|part| part.mean_dim(0)).collect(), 0)
        });
    }

    #[test]
    fn attention(lengths in prop::collection::vec((1..140_usize, 1..140_usize), 1..4), is_causal: bool, width in prop::sample::select(&[40, 64])) {
        let queries = &Spans::new(lengths.iter().map(|pair| pair.0));
        let keys = &Spans::new(lengths.iter().map(|pair| if is_causal { pair.0 } else { pair.1 }));
        let attention = Attention { heads: 2, queries, keys, is_causal };
        assert_agree(
            [queries, keys, keys].map(|spans| [spans.rows(), width]),
            1e-4,
            |[queries, keys, values]| attention.apply(queries, keys, values),
            |inputs| plain_attention(attention, inputs),
        );
    }

    #[test]
    fn attention_within_clauses(lengths in prop::collection::vec(1..52_usize, 1..6)) {
        let spans = &Spans::new(lengths);
        let attention = Attention { heads: 3, queries: spans, keys: spans, is_causal: false };
        assert_agree(
            [[spans.rows(), 96]; 3],
            1e-4,
            |[queries, keys, values]| attention.apply(queries, keys, values),
            |inputs| plain_attention(attention, inputs),
        );
    }

    #[test]
    fn likeliest_classes(classes in 1..500_usize, count in 1..20_usize) {
        let logits = random([3, classes], 0);
        let (scores, best) = activation::log_softmax(logits.clone(), 1).topk_with_indices(count.min(classes), 1);
        let found = most_likely(logits, count).concat();
        prop_assert!(found.iter().map(|pair| pair.0).eq(best.into_data().iter::<u32>()));
        prop_assert!(found.iter().zip(scores.into_data().iter::<f32>()).all(|(pair, score)| (pair.1 - score).abs() < 1e-5));
    }
}

#[test]
fn int8_keeps_zero_and_constant_rows() {
    let device = Device::flex();
    let weight = Tensor::from_floats([[0.0, 0.0], [-1.0, -1.0]], &device);
    let layer = Frozen::new(weight, Tensor::from_floats([0.5, 0.0], &device), Precision::Int8);
    let output = layer.forward(
        &Tensor::from_floats([[0.0, 0.0], [3.0, 3.0], [-3.0, -3.0]], &device).into(),
        None,
    );
    let expected = Tensor::from_floats([[0.5, 0.0], [0.5, -6.0], [0.5, 6.0]], &device);
    assert!(output.all_close(expected, Some(1e-5), Some(1e-5)));
}

#[test]
fn dropout_keeps_the_mean_and_follows_its_seed() {
    let ones = Tensor::<2>::ones([300, 300], &Device::flex());
    let mut dropout = Dropout::new(0.25, 1);
    let [first, second] = [(); 2].map(|()| dropout.apply(ones.clone()));
    let mean = |x: Tensor<2>| x.mean().into_scalar::<f32>();
    assert!((mean(first.clone().equal_scalar(0.0).float()) - 0.25).abs() < 0.01);
    // Only independent masks have a product whose mean is 1 too.
    assert!((mean(first.clone() * second) - 1.0).abs() < 0.02);
    assert_agree([[300, 300]], 1e-6, |[x]| Dropout::new(0.25, 1).apply(x), |[x]| x * first.clone());
}

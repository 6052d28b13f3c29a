//! Against the values and gradients that `checks/training_references.py` recorded from PyTorch.

use std::collections::HashMap;

use burn::tensor::{Device, Tensor, TensorData};
use serde::Deserialize;
use subsumm_losses::{MultiTask, cross_entropy, likelihoods, margin_ranking};

#[derive(Deserialize)]
struct Recorded {
    logits: Vec<Vec<f32>>,
    targets: Vec<u32>,
    lengths: Vec<usize>,
    /// Each loss, and its gradient.
    losses: HashMap<String, (f32, Vec<f32>)>,
}

#[test]
fn losses_and_gradients() {
    let Recorded { logits, targets, lengths, losses } =
        serde_json::from_str(include_str!("pytorch.json")).unwrap();
    let data = TensorData::new(logits.concat(), [logits.len(), logits[0].len()]);
    let task = MultiTask { smoothing: 0.1, margin: 0.05, length_penalty: 2.0, weight: 0.7 };
    assert_eq!(losses.len(), 5);
    for (name, (value, gradient)) in losses {
        let logits =
            Tensor::<2>::from_data(data.clone(), &Device::flex()).autodiff().require_grad();
        let likelihoods = likelihoods(logits.clone(), &targets);
        let loss = match &*name {
            "cross-entropy" => cross_entropy(likelihoods, 0.0),
            "smoothed" => cross_entropy(likelihoods, 0.1),
            "ranking" => margin_ranking(logits.clone().narrow(1, 0, 1).squeeze_dim(1), 0.05),
            "contrastive" => task.contrastive(likelihoods, &lengths),
            _ => task.loss(likelihoods, &lengths),
        };
        let found = logits.grad(&loss.clone().backward()).unwrap().into_data();
        assert!((loss.into_scalar::<f32>() / value - 1.0).abs() < 1e-5, "{name}");
        assert!(found.iter::<f32>().zip(gradient).all(|(a, b)| (a - b).abs() < 1e-5), "{name}");
    }
}

#[test]
fn scores_that_are_apart_by_their_margins_cost_nothing() {
    for scores in [&[0.5][..], &[0.9, 0.7, 0.5]] {
        let scores = Tensor::from_floats(scores, &Device::flex());
        assert_eq!(margin_ranking(scores, 0.1).into_scalar::<f32>(), 0.0);
    }
}

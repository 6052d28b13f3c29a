//! The losses at the paper's sizes, and a LoRA step. It downloads `facebook/bart-base`.

use criterion::{Criterion, criterion_group, criterion_main};
use subsumm::losses::{MultiTask, cross_entropy, likelihoods, margin_ranking};
use subsumm::models::burn::optim::{AdamWConfig, GradientsParams};
use subsumm::models::burn::tensor::{Distribution, Tensor};
use subsumm::models::{Checkpoint, Dropout, Example, Form, Style, Tuning};
use subsumm::{Bart, Device, Perspective};

/// Each with its backward pass.
fn losses(criterion: &mut Criterion) {
    let device = &Device::cpu().open().unwrap().autodiff();
    let scores = Tensor::<1>::random([100], Distribution::Default, device);
    criterion.bench_function("ranking of 100 reviews", |timer| {
        timer.iter(|| margin_ranking(scores.clone().require_grad(), 0.01).backward());
    });

    let (lengths, targets) = ([40; 17], [7; 17 * 40]);
    let logits = Tensor::<2>::random([targets.len(), 50_265], Distribution::Default, device);
    let likelihoods = || likelihoods(logits.clone().require_grad(), &targets);
    criterion.bench_function("cross-entropy of 680 tokens", |timer| {
        timer.iter(|| cross_entropy(likelihoods(), 0.1).backward());
    });
    let task = MultiTask { smoothing: 0.1, margin: 0.001, length_penalty: 2.0, weight: 0.1 };
    criterion.bench_function("a reference and 16 candidates", |timer| {
        timer.iter(|| task.loss(likelihoods(), &lengths).backward());
    });
}

fn step(criterion: &mut Criterion) {
    let (base, tuning) = (
        Checkpoint::open("facebook/bart-base").unwrap(),
        Tuning::Lora { rank: 16, alpha: 32.0, seed: 0 },
    );
    let mut bart = Bart::new(&base, &Device::cpu(), tuning).unwrap();
    let reviews: Vec<String> = subsumm::read("examples/kettle.csv")
        .unwrap()
        .into_iter()
        .map(|review| review.text)
        .collect();
    let style = Style { form: Form::Separate, ..Style::paper(Perspective::Pros) };
    let outputs = vec![style.output(&bart, "Boils water fast . Quiet . Looks good").unwrap()];
    let examples = [Example { input: style.input(&bart, &reviews).unwrap(), outputs }];
    let (mut adam, mut dropout) = (AdamWConfig::new().init(), Dropout::new(0.1, 0));
    criterion.benchmark_group("LoRA").sample_size(10).bench_function("step", |timer| {
        timer.iter(|| {
            let loss = cross_entropy(bart.log_likelihoods(&examples, &mut dropout).unwrap(), 0.0);
            bart =
                adam.step(1e-4, bart.clone(), GradientsParams::from_grads(loss.backward(), &bart));
        });
    });
}

criterion_group!(benches, losses, step);
criterion_main!(benches);

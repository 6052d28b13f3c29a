//! A result depends on its own input alone, bit for bit.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use subsumm_models::{Bart, BartValuation, Bert, Device, Dropout, Hypothesis, Request};

use crate::{TEXTS, exact, exact_devices, largest_gap, model, values};

fn sequences() -> impl Strategy<Value = Vec<Vec<u32>>> {
    prop::collection::vec(prop::collection::vec(0..200_u32, 1..=128), 1..12)
}

fn on_threads<T: Send>(threads: usize, run: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(run)
}

fn generate(bart: &Bart, inputs: &[Vec<u32>]) -> Vec<Vec<Hypothesis>> {
    let mut search = bart.search().unwrap();
    (search.beams, search.max_tokens) = (3, 10);
    search.penalties.repeated = 2.0;
    let requests =
        inputs.iter().map(|input| Request { input: vec![input.clone()], search: &search });
    bart.run(&requests.collect::<Vec<_>>()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn logits_ignore_the_batch_and_the_threads(batch in sequences(), threads in 2..6_usize) {
        for (name, device) in [("bert-stars", exact()), ("roberta-stars", Device::cpu()), ("roberta-words", Device::cpu())] {
            let bert = Bert::load(model(name), &device).unwrap();
            let logits = |batch: &[Vec<u32>]| values(bert.logits(batch, &mut Dropout::off()).unwrap());
            let alone: Vec<f32> = on_threads(1, || batch.chunks(1).flat_map(logits).collect());
            prop_assert_eq!(on_threads(threads, || logits(&batch)), alone);
        }
    }

    #[test]
    fn searches_ignore_the_batch_and_the_threads(batch in sequences(), threads in 2..6_usize) {
        for device in [exact(), Device::cpu()] {
            let bart = Bart::load(model("bart"), &device).unwrap();
            let alone: Vec<_> = on_threads(1, || batch.chunks(1).flat_map(|one| generate(&bart, one)).collect());
            prop_assert_eq!(on_threads(threads, || generate(&bart, &batch)), alone);
        }
    }

    #[test]
    fn padding_changes_nothing_on_any_device(batch in sequences()) {
        for device in exact_devices() {
            let bart = Bart::load(model("bart"), &device).unwrap();
            let states = |batch: &[Vec<u32>]| values(bart.encode(batch).unwrap());
            let alone: Vec<f32> = batch.chunks(1).flat_map(states).collect();
            prop_assert!(largest_gap(&states(&batch), &alone) < 1e-4);
        }
    }
}

#[test]
fn one_model_serves_several_threads() {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<(Bart, Bert, BartValuation)>();

    let bart = Bart::load(model("bart"), &Device::cpu()).unwrap();
    let search = bart.search().unwrap();
    let write = || bart.generate(&TEXTS, &search).unwrap();
    let expected = write();
    std::thread::scope(|scope| {
        for thread in [(); 4].map(|()| scope.spawn(write)) {
            assert_eq!(thread.join().unwrap(), expected);
        }
    });
}

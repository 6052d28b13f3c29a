//! Gradients, and the way from a trained network back to files.

use subsumm_models::burn::optim::{GradientsParams, SgdConfig};
use subsumm_models::burn::tensor::Tensor;
use subsumm_models::{Bart, Checkpoint, Device, Dropout, Example, Tuning};

use crate::{exact, exact_devices, largest_gap, model, values};

const LORA: Tuning = Tuning::Lora { rank: 4, alpha: 8.0, seed: 0 };

fn loss(bart: &Bart) -> Tensor<1> {
    let input = vec![vec![0, 50, 60, 2], vec![0, 70, 2]];
    let example = Example { input, outputs: vec![vec![0, 80, 90, 2], vec![0, 99, 2]] };
    -bart.log_likelihoods(&[example], &mut Dropout::off()).unwrap().narrow(1, 0, 1).mean()
}

fn trained(device: &Device, tuning: Tuning) -> Bart {
    let bart = Bart::new(&Checkpoint::open(model("bart")).unwrap(), device, tuning).unwrap();
    let mut optimizer = SgdConfig::new().init();
    (0..5).fold(bart, |bart, _| {
        let gradients = GradientsParams::from_grads(loss(&bart).backward(), &bart);
        optimizer.step(0.02, bart, gradients)
    })
}

#[test]
fn every_device_learns_the_same() {
    let before = values(loss(&Bart::load(model("bart"), &exact()).unwrap()))[0];
    for tuning in [LORA, Tuning::Full] {
        let after = values(loss(&trained(&exact(), tuning)));
        assert!(after[0] < before - 0.5, "{before} to {after:?}");
        for device in exact_devices() {
            assert!(largest_gap(&values(loss(&trained(&device, tuning))), &after) < 1e-3);
        }
    }
    let [exact, rounded] =
        [exact(), Device::cpu()].map(|device| values(loss(&trained(&device, LORA))));
    assert!(largest_gap(&exact, &rounded) < 0.1);
}

#[test]
fn what_was_learned_is_saved() {
    let reloaded = |folder: &std::path::Path| values(loss(&Bart::load(folder, &exact()).unwrap()));
    for tuning in [LORA, Tuning::Full] {
        let (bart, folder) = (trained(&exact(), tuning), tempfile::tempdir().unwrap());
        bart.checkpoint().save(&folder).unwrap();
        assert!(largest_gap(&reloaded(folder.path()), &values(loss(&bart))) < 1e-4);
        assert!(bart.checkpoint().save_adapter(&folder).is_err());
    }
    let (bart, folder) = (trained(&exact(), LORA), tempfile::tempdir().unwrap());
    bart.checkpoint().save_adapter(&folder).unwrap();
    assert!(largest_gap(&reloaded(folder.path()), &values(loss(&bart))) < 1e-2);
}

//! Small seeded models through every recipe, on model-written reviews.

use std::collections::HashMap;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use safetensors::SafeTensors;
use serde_json::Value;
use subsumm_core::{Entity, Rating, References, Review, Summarizer};
use subsumm_generative::SubSumm;
use subsumm_models::{Checkpoint, Device, Precision};
use subsumm_train::{Corpus, Error, Event, Settings, Training};

const MODELS: &str = "../subsumm-models/tests/models";
const PRAISE: [&str; 3] =
    ["It boils water fast", "It looks great on the counter", "It is very quiet"];
const FAULTS: [&str; 2] = ["The lid is hard to open", "The handle gets hot"];

fn product(number: usize) -> Entity {
    let (praise, fault) = (PRAISE[number % 3], FAULTS[number % 2]);
    let texts = [
        (5.0, praise),
        (1.0, fault),
        (5.0, "Love it"),
        (1.0, "Awful"),
        (4.0, "Good kettle"),
        (2.0, "Bad"),
    ];
    let reviews =
        texts.map(|(stars, text)| Review::new(text).with_rating(Rating::new(stars).unwrap()));
    let mut entity = Entity::new(number.to_string(), reviews.into());
    let [pros, cons, verdict] = [praise, fault, "A good kettle"].map(|text| vec![text.to_owned()]);
    entity.references = References { pros, cons, verdict };
    entity
}

fn corpus() -> Corpus {
    Corpus::new((0..12).map(product).collect(), (12..18).map(product).collect()).unwrap()
}

fn settings(preset: &str, steps: usize, changes: &str) -> Settings {
    let stages = [
        ("sentiment", "roberta-words"),
        ("valuation", "bart"),
        ("stage1", "bart"),
        ("stage2", "bart"),
    ];
    let stages = stages.map(|(stage, model)| {
        let rest =
            "batch = 4, learning_rate = 0.01, schedule = 'linear', warmup = 2, patience = 99";
        let model =
            if stage == "stage2" { String::new() } else { format!("model = '{MODELS}/{model}',") };
        format!(
            "{stage} = {{ {model} steps = {steps}, validate_every = {}, {rest} }}\n",
            steps.div_ceil(3)
        )
    });
    let plain = "penalties = { repeated = 0.0, unseen = 0.0 }";
    let styles = ["pros", "cons", "verdict"].map(|section| {
        format!("styles.{section} = {{ min_tokens = 0, max_tokens = 30, {plain} }}\n")
    });
    let common = format!(
        "k = 3\ncontrast.candidates = 4\ncontrast.beams = 5\n{}{}",
        stages.concat(),
        styles.concat()
    );
    Settings::preset(preset).unwrap().with(&common).unwrap().with(changes).unwrap()
}

/// The values of one key in a run's metrics.
fn metric(folder: &Path, run: &str, pointer: &str) -> Vec<f64> {
    let rows = fs::read_to_string(folder.join("runs").join(run).join("metrics.jsonl")).unwrap();
    rows.lines()
        .filter_map(|row| serde_json::from_str::<Value>(row).unwrap().pointer(pointer)?.as_f64())
        .collect()
}

#[track_caller]
fn assert_gains(folder: &Path, run: &str, pointer: &str, gain: f64) {
    let values = metric(folder, run, pointer);
    assert!(values[values.len() - 1] > values[0] + gain, "{run}: {values:?}");
}

#[test]
fn every_recipe_learns_with_lora() {
    let folder = tempfile::tempdir().unwrap();
    let changes = "sentiment.batch = 16\nstage2.learning_rate = 0.002\ncontrast.weights = { pros = 50.0, cons = 50.0, verdict = 50.0 }";
    Training::new(folder.path(), corpus(), settings("laptop", 90, changes)).all().unwrap();
    assert_gains(folder.path(), "sentiment", "/score", 0.4);
    assert_gains(folder.path(), "valuation", "/score", 0.3);
    assert_gains(folder.path(), "stage1", "/score", 30.0);
    assert_gains(folder.path(), "stage2", "/measures/candidates' rank correlation", 0.05);
    assert!(
        fs::read_to_string(folder.path().join("runs/stage1/metrics.svg"))
            .unwrap()
            .contains("training loss")
    );

    let summary =
        SubSumm::load(&folder, &Device::cpu()).unwrap().summarize(&product(0).reviews).unwrap();
    assert!(summary.cons.iter().any(|point| point.text.contains("lid")), "{summary:?}");
}

#[test]
fn the_papers_preset_trains_a_whole_model_for_each_section_that_has_references() {
    let only_verdict = |number| {
        let mut entity = product(number);
        entity.references =
            References { verdict: entity.references.verdict, ..References::default() };
        entity
    };
    let (folder, corpus) = (
        tempfile::tempdir().unwrap(),
        Corpus::new((0..6).map(only_verdict).collect(), vec![]).unwrap(),
    );
    let device = if cfg!(feature = "libtorch") { Device::libtorch() } else { Device::cpu() };
    let training = Training::new(folder.path(), corpus, settings("rotten-tomatoes", 30, ""));
    training.devices(&[device]).unwrap().all().unwrap();
    assert_gains(folder.path(), "stage1-verdict", "/score", 50.0);
    assert!(folder.path().join("stage2-verdict/model.safetensors").exists());
    assert!(!folder.path().join("stage1-pros").exists());
    SubSumm::load(&folder, &device).unwrap().summarize(&product(0).reviews).unwrap();
}

#[test]
fn lora_steps_equal_pytorchs() {
    let mut entity = Entity::new("mug", vec![Review::new("The lid leaks all over the counter.")]);
    entity.references.pros = vec!["Boils water fast".into()];
    let (start, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let base = Checkpoint::open(format!("{MODELS}/bart")).unwrap();
    base.with_adapter(format!("{MODELS}/bart-lora")).unwrap().save_adapter(&start).unwrap();
    // The saved adapter names its base, and the original has the unrounded factors.
    let weights = "adapter_model.safetensors";
    fs::copy(format!("{MODELS}/bart-lora/{weights}"), start.path().join(weights)).unwrap();

    let changes = "stage1 = { rank = 2, batch = 1, schedule = 'constant', warmup = 0, dropout = 0.0, clip = 0.5, weight_decay = 0.1 }";
    let corpus = Corpus::new(vec![entity.clone()], vec![entity]).unwrap();
    let training =
        Training::new(folder.path(), corpus, settings("laptop", 2, changes)).start_from(&start);
    training.devices(&[Device::cpu().with_precision(Precision::F32)]).unwrap().stage1().unwrap();

    let floats = |bytes: &[u8]| bytemuck::pod_collect_to_vec::<u8, f32>(bytes);
    let (ours, theirs) = (
        fs::read(folder.path().join("runs/stage1/state.safetensors")).unwrap(),
        include_bytes!("lora-steps.safetensors"),
    );
    let ours = SafeTensors::deserialize(&ours).unwrap().tensors();
    let ours: Vec<Vec<f32>> = ours
        .iter()
        .filter(|(name, _)| name.parse::<u64>().is_ok())
        .map(|(_, part)| floats(part.data()))
        .collect();
    let theirs = SafeTensors::deserialize(theirs).unwrap();
    let mut theirs: HashMap<&str, Vec<f32>> =
        theirs.iter().map(|(name, tensor)| (name, floats(tensor.data()))).collect();
    let is_close = |a: &[f32], b: &[f32]| {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-4)
    };
    let losses: Vec<f32> =
        metric(folder.path(), "stage1", "/loss").into_iter().map(|loss| loss as f32).collect();
    assert!(is_close(&losses, &theirs.remove("losses").unwrap()), "{losses:?}");
    assert_eq!(ours.len(), theirs.len());
    // The state has ids for names. A step moves a factor by 0.01, so no other could be this close.
    for (name, factor) in theirs {
        assert!(ours.iter().any(|own| is_close(own, &factor)), "{name}");
    }
}

fn saved(folder: &Path) -> Vec<Vec<u8>> {
    let files = ["runs/stage1/metrics.jsonl", "stage1/adapter_model.safetensors", "subsumm.json"];
    files.iter().map(|file| fs::read(folder.join(file)).unwrap()).collect()
}

#[test]
fn a_broken_run_resumes_to_the_same_weights_on_any_number_of_devices() {
    let training = |folder: &Path| Training::new(folder, corpus(), settings("laptop", 12, ""));
    let (whole, broken) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    training(whole.path()).stage1().unwrap();
    for (last, devices) in [(2, 1), (6, 3), (11, 1)] {
        let stop = move |event: Event<'_>| {
            assert!(!matches!(event, Event::Step { done, .. } if done == last))
        };
        let training =
            training(broken.path()).devices(&vec![Device::cpu(); devices]).unwrap().on_event(stop);
        assert!(catch_unwind(AssertUnwindSafe(|| training.stage1())).is_err());
    }
    training(broken.path()).stage1().unwrap();
    assert!(saved(broken.path()) == saved(whole.path()));
}

#[test]
fn other_settings_or_a_lost_state_never_overwrite_a_model() {
    let folder = tempfile::tempdir().unwrap();
    let train =
        |changes| Training::new(folder.path(), corpus(), settings("laptop", 2, changes)).stage1();
    train("").unwrap();
    assert!(train("stage1.batch = 5").unwrap_err().to_string().contains("another batch"));
    fs::write(folder.path().join("runs/stage1/state.safetensors"), "cut").unwrap();
    assert!(train("").unwrap_err().to_string().contains("damaged"));
    fs::remove_dir_all(folder.path().join("runs")).unwrap();
    assert!(train("").unwrap_err().to_string().contains("a trained model is here already"));
}

#[test]
fn candidates_are_not_reused_for_another_sampler() {
    let folder = tempfile::tempdir().unwrap();
    let training =
        || Training::new(folder.path(), corpus(), settings("laptop", 2, "contrast.products = 1"));
    training().stage1().and_then(|()| training().candidates()).unwrap();
    let error = training().sampler(subsumm_sampling::Random::new(1).unwrap()).stage2().unwrap_err();
    assert!(error.to_string().contains("another sampler"), "{error}");
}

#[test]
fn a_scorer_that_is_worse_than_the_embedded_one_is_not_used() {
    let folder = tempfile::tempdir().unwrap();
    Training::new(folder.path(), corpus(), settings("laptop", 1, "")).sentiment().unwrap();
    assert_eq!(
        subsumm_models::Manifest::read(&folder.path().into()).unwrap().unwrap().sentiment,
        None
    );
}

#[test]
fn a_diverging_run_stops_and_keeps_the_last_good_model() {
    let folder = tempfile::tempdir().unwrap();
    let changes =
        "stage1 = { schedule = 'inverse-root', learning_rate = 1e30, validate_every = 1 }";
    let result = Training::new(folder.path(), corpus(), settings("laptop", 20, changes)).stage1();
    assert!(matches!(result, Err(Error::Diverged { .. })), "{result:?}");
    SubSumm::load(&folder, &Device::cpu()).unwrap();
}

#[test]
fn a_run_that_stops_improving_ends_early() {
    let folder = tempfile::tempdir().unwrap();
    let changes = "stage1 = { learning_rate = 1e-9, validate_every = 1, patience = 2 }";
    Training::new(folder.path(), corpus(), settings("laptop", 50, changes)).stage1().unwrap();
    assert_eq!(metric(folder.path(), "stage1", "/loss").len(), 2);
}

#[test]
fn key_points_stand_in_for_the_references_of_one_large_product() {
    let reviews = |count| {
        (0..count).map(|at| Review::new(format!("{}. Order {at}.", FAULTS[at % 2]))).collect()
    };
    let corpus = Corpus::new(vec![Entity::new("kettle", reviews(200))], vec![]).unwrap();
    assert_eq!((corpus.training().len(), corpus.validation().len()), (2, 1));
    assert!(corpus.uses_key_points() && corpus.training()[0].references.cons[0].contains('.'));
    assert!(Corpus::new(vec![Entity::new("kettle", reviews(20))], vec![]).is_err());
}

#[test]
fn a_mistyped_setting_is_named() {
    for (change, name) in [
        ("stage1.stesp = 1", "stesp"),
        ("stage1.batch = 0", "stage1.batch"),
        ("k = 'many'", "many"),
    ] {
        assert!(
            Settings::default().with(change).unwrap_err().to_string().contains(name),
            "{change}"
        );
    }
}

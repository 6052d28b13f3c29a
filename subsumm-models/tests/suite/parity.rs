//! Against what `checks/references.py` recorded from `transformers`.

use std::fs;
use std::path::{Path, PathBuf};

use safetensors::SafeTensors;
use serde::Deserialize;
use serde_json::Value;
use subsumm_models::{
    Bart, Bert, Checkpoint, Device, Dropout, Example, Request, Search, Stopping, Tuning,
};

use crate::{exact_devices, largest_gap, model, values};

#[derive(Deserialize)]
struct Expected {
    texts: Vec<String>,
    tokens: Vec<Vec<u32>>,
}

fn bart_logits(bart: &Bart, tokens: &[Vec<u32>]) -> Vec<f32> {
    let pairs = tokens.iter().zip(tokens.iter().cycle().skip(1));
    let examples: Vec<Example> = pairs
        .map(|(input, output)| Example {
            input: vec![input.clone()],
            outputs: vec![output.clone()],
        })
        .collect();
    values(bart.logits(&examples, &mut Dropout::off()).unwrap())
}

fn check_logits(source: &Path, references: &Path, device: &Device, tolerance: f32) {
    let Expected { texts, tokens } =
        serde_json::from_slice(&fs::read(references.join("expected.json")).unwrap()).unwrap();
    let (tokenizer, logits) = if references.to_string_lossy().contains("bart") {
        let bart = Bart::load(source, device).unwrap();
        (bart.tokenizer().clone(), bart_logits(&bart, &tokens))
    } else {
        let bert = Bert::load(source, device).unwrap();
        (bert.tokenizer().clone(), values(bert.logits(&tokens, &mut Dropout::off()).unwrap()))
    };
    assert_eq!(tokenizer.encode_all(&texts, 128).unwrap(), tokens, "{source:?}");

    let file = fs::read(references.join("expected.safetensors")).unwrap();
    let expected = SafeTensors::deserialize(&file).unwrap().tensor("logits").unwrap();
    let gap = largest_gap(&logits, &bytemuck::pod_collect_to_vec(expected.data()));
    println!("{} on {device}: logits within {gap:.1e}", source.display());
    assert!(gap < tolerance, "{source:?} on {device} is off by {gap}");
}

#[derive(Deserialize)]
struct Case {
    text: String,
    search: Value,
    tokens: Vec<u32>,
}

fn search_of(bart: &Bart, settings: &Value) -> Search {
    let mut search = bart.search().unwrap();
    for (key, value) in settings.as_object().unwrap() {
        let number = || value.as_u64().unwrap() as usize;
        match (&**key, value.as_bool()) {
            ("num_beams", _) => search.beams = number(),
            ("min_new_tokens", _) => search.min_tokens = number(),
            ("max_new_tokens", _) => search.max_tokens = number(),
            ("no_repeat_ngram_size", _) => search.no_repeat = number(),
            ("length_penalty", _) => search.length_penalty = value.as_f64().unwrap() as f32,
            ("early_stopping", Some(true)) => search.stopping = Stopping::Early,
            ("early_stopping", Some(false)) => search.stopping = Stopping::Unlikely,
            ("early_stopping", None) => search.stopping = Stopping::Never,
            _ => panic!("unknown setting {key}"),
        }
    }
    search
}

/// All cases run as one batch, where `transformers` ran each alone.
fn check_searches(source: &Path, references: &Path, device: &Device) {
    let bart = Bart::load(source, device).unwrap();
    let cases = fs::read_to_string(references.join("searches.jsonl")).unwrap();
    let cases: Vec<Case> = cases.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let searches: Vec<Search> = cases.iter().map(|case| search_of(&bart, &case.search)).collect();
    let input = |case: &Case| vec![bart.tokenizer().encode(&case.text, bart.limit()).unwrap()];
    let requests =
        cases.iter().zip(&searches).map(|(case, search)| Request { input: input(case), search });
    let found = bart.run(&requests.collect::<Vec<_>>()).unwrap();
    assert!(!cases.is_empty());
    for (case, found) in cases.iter().zip(found) {
        assert_eq!(found[0].tokens, case.tokens, "{} on {device}: {}", case.search, case.text);
    }
    println!("{} on {device}: the same tokens for {} inputs", source.display(), cases.len());
}

#[test]
fn logits_of_every_architecture_and_head() {
    let heads = ["bert", "roberta"]
        .map(|family| ["words", "stars", "tags"].map(|head| format!("{family}-{head}")));
    for name in heads.iter().flatten().map(String::as_str).chain(["bart", "bart-lora"]) {
        for device in exact_devices() {
            check_logits(&model(name), &model(name), &device, 1e-4);
        }
    }
}

#[test]
fn tokens_of_greedy_and_beam_search() {
    for device in exact_devices() {
        check_searches(&model("bart"), &model("bart"), &device);
    }
}

#[test]
fn a_saved_model_is_the_same_model() {
    for name in ["bart-lora", "bert-words", "roberta-stars"] {
        let folder = tempfile::Builder::new().prefix(name).tempdir().unwrap();
        Checkpoint::open(model(name)).unwrap().save(&folder).unwrap();
        check_logits(folder.path(), &model(name), &crate::exact(), 1e-4);
    }
}

#[test]
fn networks_built_for_training_give_the_same_logits() {
    let checkpoint = Checkpoint::open(model("bart-lora")).unwrap();
    let tokens = [vec![0, 50, 60, 70, 2], vec![0, 80, 2]];
    let logits =
        |device, tuning| bart_logits(&Bart::new(&checkpoint, device, tuning).unwrap(), &tokens);
    for device in &exact_devices() {
        for tuning in [Tuning::Full, Tuning::Lora { rank: 2, alpha: 8.0, seed: 0 }] {
            assert!(largest_gap(&logits(device, tuning), &logits(device, Tuning::Frozen)) < 1e-4);
        }
    }
}

/// The folders under `SUBSUMM_REFERENCES` that have `file`, each with the hub id that it is named for.
fn real_models(file: &str) -> Vec<(PathBuf, PathBuf)> {
    let root = std::env::var("SUBSUMM_REFERENCES").expect("checks/test_models.py sets it");
    let folders = fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path());
    let id =
        |folder: &Path| folder.file_name().unwrap().to_string_lossy().replace("--", "/").into();
    let found: Vec<_> = folders
        .filter(|folder| folder.join(file).exists())
        .map(|folder| (id(&folder), folder))
        .collect();
    assert!(!found.is_empty());
    found
}

#[test]
#[ignore = "downloads models; checks/test_models.py runs it"]
fn real_models_agree() {
    for device in exact_devices() {
        for (id, references) in real_models("expected.json") {
            check_logits(&id, &references, &device, 1e-3);
        }
        for (id, references) in real_models("searches.jsonl") {
            check_searches(&id, &references, &device);
        }
    }
}

#[test]
#[ignore = "downloads models; checks/test_models.py runs it"]
fn real_models_keep_their_states_in_int8() {
    for (id, references) in real_models("expected.json") {
        let Expected { tokens, .. } =
            serde_json::from_slice(&fs::read(references.join("expected.json")).unwrap()).unwrap();
        let [exact, rounded] =
            [crate::exact(), Device::cpu()].map(|device| match Bart::load(&id, &device) {
                Ok(bart) => bart.encode(&tokens).unwrap(),
                Err(_) => Bert::load(&id, &device).unwrap().encode(&tokens).unwrap(),
            });
        let lengths =
            (exact.clone().square().sum_dim(1) * rounded.clone().square().sum_dim(1)).sqrt();
        let cosines = (exact * rounded).sum_dim(1) / lengths;
        let (mean, least): (f32, f32) =
            (cosines.clone().mean().into_scalar(), cosines.min().into_scalar());
        println!("{}: cosine {mean:.4} a token on average, and at least {least:.4}", id.display());
        assert!(mean >= 0.99);
    }
}

#[test]
#[ignore = "only writes folders; checks/test_models.py runs it, and loads them in `transformers`"]
fn write_saved_models() {
    let root =
        PathBuf::from(std::env::var("SUBSUMM_SAVED").expect("checks/test_models.py sets it"));
    for name in ["bart-lora", "bert-words", "roberta-stars"] {
        Checkpoint::open(model(name)).unwrap().save(root.join(name)).unwrap();
    }
    Checkpoint::open(model("bart-lora")).unwrap().save_adapter(root.join("adapter")).unwrap();
}

//! `--method subsumm` and `train` as a user runs them, on small seeded models.
#![cfg(feature = "train")]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const BART: &str = "../subsumm-models/tests/models/bart";
const KETTLE: &str = "../examples/kettle.csv";

/// The exit status, standard output and standard error.
fn run(args: &[&str]) -> (i32, String, String) {
    let output = cargo_bin_cmd!("subsumm").args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_model_that_writes_nonsense_shows_it_only_when_raw() {
    let least_support = |options: &[&str]| {
        let args =
            ["summarize", KETTLE, "--method", "subsumm", "--model", BART, "--format", "jsonl"];
        let summary: Value = serde_json::from_str(&run(&[&args, options].concat()).1).unwrap();
        summary["pros"]
            .as_array()
            .unwrap()
            .iter()
            .map(|point| point["support"].as_u64().unwrap())
            .min()
    };
    assert!(least_support(&["-k", "3", "--sampler", "random"]) > Some(0));
    assert_eq!(least_support(&["--raw", "--precision", "f32"]), Some(0));
}

#[test]
fn what_is_missing_is_named() {
    let (status, _, error) = run(&["summarize", KETTLE, "--model", BART]);
    assert!(status == 2 && error.contains("--method subsumm"), "{error}");
    let (status, _, error) =
        run(&["summarize", KETTLE, "--method", "subsumm", "--model", "./none"]);
    assert!(status == 1 && error.contains("./none"), "{error}");
    if !cfg!(feature = "checkpoints") {
        let (status, _, error) = run(&["summarize", KETTLE, "--method", "subsumm"]);
        assert!(status == 1 && error.contains("--features checkpoints"), "{error}");
    }
}

/// A folder as the official AmaSum download has it, with model-written reviews.
fn amasum(root: &Path) {
    for (split, number) in [("train", 1), ("train", 2), ("train", 3), ("valid", 4)] {
        let review =
            |text, rating| json!({"title": "", "text": text, "rating": rating, "helpful_votes": 0});
        let product = json!({
            "website_summaries": [{"verdict": "A good kettle.", "pros": ["Quiet", "Fast"], "cons": ["Hot"]}],
            "customer_reviews": [review("It is quiet and fast.", 5.0), review("The handle gets hot.", 2.0)],
            "product_meta": {"title": format!("Kettle {number}")},
        });
        fs::create_dir_all(root.join(split)).unwrap();
        fs::write(root.join(format!("{split}/B{number}.json")), product.to_string()).unwrap();
    }
}

#[test]
fn a_run_that_is_killed_again_and_again_ends_as_an_unbroken_one() {
    let root = tempfile::tempdir().unwrap();
    amasum(root.path());
    let train = |folder: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_subsumm"));
        command.args(["train", "stage1"]).arg(root.path()).arg("-o").arg(root.path().join(folder));
        for change in
            [&format!("model={BART}"), "steps=30", "validate_every=2", "patience=99", "warmup=2"]
        {
            command.args(["--set", &format!("stage1.{change}")]);
        }
        command.stderr(Stdio::null());
        command
    };
    let started = Instant::now();
    assert!(train("whole").status().unwrap().success());
    let whole: Duration = started.elapsed();
    for share in [0.02, 0.07, 0.11, 0.13, 0.17, 0.19] {
        let mut child = train("broken").spawn().unwrap();
        std::thread::sleep(whole.mul_f64(share));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(train("broken").status().unwrap().success());
    for file in ["runs/stage1/metrics.jsonl", "stage1/adapter_model.safetensors"] {
        let [whole, broken] =
            ["whole", "broken"].map(|run| fs::read(root.path().join(run).join(file)).unwrap());
        assert!(whole == broken, "{file}");
    }
}

//! `subsumm classify`, and its models as a summariser's sentiment.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

const FILMS: &str = "../examples/films.csv";

fn json_lines(args: &[&str], input: &str) -> Vec<Value> {
    let mut command = cargo_bin_cmd!("subsumm");
    let done = command.args(args).args(["--format", "jsonl"]).write_stdin(input).assert().success();
    let out = String::from_utf8_lossy(&done.get_output().stdout);
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_trained_model_labels_every_row_and_sorts_a_summary() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("model");
    let model = model.to_str().unwrap();
    cargo_bin_cmd!("subsumm").args(["classify", "train", FILMS, "-o", model]).assert().success();

    let reviews =
        "id,stars,text\n7,1,A superb and moving film.\n8,1,\n9,5,The script is a lazy mess.\n";
    let found = json_lines(&["classify", "predict", "-", "--model", model], reviews);
    assert_eq!([&found[0]["label"], &found[1]["id"], &found[2]["label"]], ["pos", "8", "neg"]);
    assert!(found[0]["probability"].as_f64() >= Some(0.5));

    for method in ["wgra", "lexrank", "textrank"] {
        let found =
            json_lines(&["summarize", "-", "--method", method, "--classifier", model], reviews);
        assert_eq!(found[0]["cons"][0]["text"], "The script is a lazy mess.");
    }
    cargo_bin_cmd!("subsumm")
        .args(["classify", "predict", FILMS, "--model", model, "-o", model])
        .assert()
        .code(1);
}

#[test]
fn cross_validation_counts_every_review_once() {
    let found = json_lines(&["classify", "cross-validate", FILMS, "--folds", "3"], "");
    let counts: [[u32; 2]; 2] = serde_json::from_value(found[0]["confusion"].clone()).unwrap();
    assert_eq!(counts.map(|row| row[0] + row[1]), [12, 12]);
}

#[test]
fn an_option_that_the_method_would_ignore_is_bad_usage() {
    for option in [["--vectors", "glove.txt"], ["--sentences", "3"]] {
        cargo_bin_cmd!("subsumm").args(["summarize", FILMS]).args(option).assert().code(2);
    }
}

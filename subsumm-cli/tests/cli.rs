//! The command as a user runs it.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

const ENTITIES: &str = r#"{"id": "mug", "reviews": [{"text": "The lid leaks.", "rating": 1}], "references": {"cons": ["The lid leaks"]}}
{"id": "blank", "reviews": [{"text": ""}]}
{"id": "lamp", "reviews": [{"text": "Very bright.", "rating": 5}], "references": {"cons": ["Short cord"]}}
"#;

/// The exit status, standard output and standard error.
fn run(args: &[&str], input: &str) -> (i32, String, String) {
    let output = cargo_bin_cmd!("subsumm").args(args).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn every_entity_gets_a_line_in_order_even_without_a_summary() {
    let (status, out, err) = run(&["summarize", "-", "--format", "jsonl"], ENTITIES);
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(status, 0);
    assert_eq!(lines.iter().map(|line| &line["id"]).collect::<Vec<_>>(), ["mug", "blank", "lamp"]);
    assert_eq!(lines[0]["cons"][0]["evidence"][0]["quote"], "The lid leaks");
    assert!(
        lines[1]["skipped"] == 1 && lines[1]["error"].is_string() && err.contains("\"blank\""),
        "{err}"
    );
}

#[test]
fn results_go_to_standard_output_and_notes_to_standard_error() {
    let (_, out, err) = run(&["summarize", "-"], "Stars;Comment\n2;The lid leaks.\n");
    assert!(out.contains("- The lid leaks. (1 review)"), "{out}");
    assert_eq!(err, "stdin: reviews in \"Comment\", ratings from 1 to 5 in \"Stars\"\n");
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    for (args, input, status, message) in [
        (&["summarize", "missing.csv"][..], "", 1, "missing.csv"),
        (&["summarize", "-"], "", 1, "expected reviews"),
        (&["summarize", "-"], "送餐太慢了，菜都凉了\n", 1, "Chinese"),
        (&["evaluate", "-"], "The lid leaks.\n", 1, "references"),
        (&["summarize"], "", 2, "FILE"),
        (&["summarize", "-", "--words", "0"], "", 2, "--words"),
        (&["summarize", "-", "--points", "0"], "", 2, "--points"),
        (&["summarize", "-", "--quotes", "some"], "", 2, "a number, or all"),
        (&["summarize", "-", "--topics", "lid,,price"], "", 2, "--topics"),
        (&["summarize", "-", "--topics", "lid", "--method", "wgra"], "", 2, "--topics"),
    ] {
        let (found, out, err) = run(args, input);
        assert!(
            found == status && out.is_empty() && err.contains(message),
            "{args:?}: {found} {out} {err}"
        );
    }
}

#[test]
fn saved_summaries_score_the_same_as_new_ones() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved.json");
    let saved = saved.to_str().unwrap();
    assert_eq!(run(&["summarize", "-", "--format", "json", "-o", saved], ENTITIES).0, 0);

    let (_, new, _) = run(&["evaluate", "-", "--format", "jsonl"], ENTITIES);
    let (_, old, _) =
        run(&["evaluate", "-", "--format", "jsonl", "--predictions", saved], ENTITIES);
    assert_eq!(new, old);
    assert_eq!(serde_json::from_str::<Value>(&new).unwrap()["rouge1"]["mean"], 0.5);

    let before = fs::read(saved).unwrap();
    assert_eq!(run(&["summarize", saved, "-o", saved], "").0, 1);
    assert_eq!(fs::read(saved).unwrap(), before);
}

#[test]
fn labelled_topics_are_scored() {
    let reviews = [["Too expensive."; 10], ["Delivery was late."; 10]].concat();
    let labelled = |name, reviews: std::ops::Range<usize>| serde_json::json!({"name": name, "praise": [], "complaints": reviews.collect::<Vec<_>>()});
    let topics = [labelled("cost", 0..10), labelled("shipping", 5..20)];
    let entity =
        serde_json::json!({"id": "shop", "reviews": reviews, "topics": topics}).to_string();
    for options in [&[][..], &["--named"]] {
        let (_, out, _) =
            run(&[&["evaluate", "-", "--format", "jsonl"], options].concat(), &entity);
        let scores: Value = serde_json::from_str(&out).unwrap();
        assert_eq!((&scores["f1"], &scores["top"]), (&0.9.into(), &1.0.into()), "{out}");
    }
}

#[test]
fn complaints_keep_their_ids_and_their_columns() {
    let table =
        "编号,标题,内容\nA7,别的地方,您好，翠屏花园电梯故障。\nA8,,翠屏花园的电梯又故障了\n";
    let (_, out, _) = run(&["complaints", "-", "--format", "jsonl"], table);
    let first: Value = serde_json::from_str(out.lines().next().unwrap()).unwrap();
    let entities =
        serde_json::json!([{"text": "翠屏花园", "kind": "location", "start": 9, "end": 21}]);
    assert_eq!(
        first,
        serde_json::json!({"id": "A7", "summary": "翠屏花园：电梯故障", "intention": "电梯故障", "entities": entities})
    );
    let (_, csv, _) = run(&["complaints", "-", "--format", "csv"], table);
    assert!(
        csv.starts_with("\u{feff}编号,标题,内容,summary,intention,entities\r\nA7,别的地方,"),
        "{csv}"
    );
    assert!(run(&["complaints", "-", "--hot-spots"], table).1.contains("A7, A8"));
    assert_eq!(run(&["complaints", "-"], "The lid leaks.\n").0, 1);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for format in ["text", "markdown", "json", "jsonl", "csv", "html"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_subsumm"));
        let output = command
            .args(["summarize", "../examples/kettle.csv", "--format", format])
            .stdout(writer)
            .output()
            .unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"),
            "{format}: {output:?}"
        );
    }
}

#[test]
fn completions_know_the_options() {
    assert!(run(&["completions", "bash"], "").1.contains("--multilingual"));
}

//! Writing summaries, and keeping review text as text.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};
use subsumm_core::{Evidence, Field, Point, Review, Summary};
use subsumm_data::{Format, OutputFile, Report, Writer};

fn written(format: Format, text: &str, times: usize) -> String {
    let reviews = [Review::new("").with_title(text).with_id("r1")];
    let evidence = Evidence::quote(&reviews, 0, Field::Title, 0..text.len()).into_iter().collect();
    let point = Point {
        text: text.to_owned(),
        aspect: "lid".to_owned(),
        support: 1,
        backers: vec![0],
        evidence,
    };
    let summary = Summary { reviews: 1, cons: vec![point], ..Summary::default() };
    let mut writer = Writer::new(Vec::new(), format);
    (0..times).for_each(|_| writer.write(&Report::new("mug", &summary)).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

#[test]
fn json_has_the_documented_keys() {
    let quote = json!({"review": 0, "start": 0, "end": 5, "quote": "Leaks", "field": "title", "review_id": "r1"});
    let entity = json!({
        "id": "mug", "reviews": 1, "skipped": 0, "copies": 0, "unhappy": 0, "explained": 0, "verdict": [], "pros": [],
        "cons": [{"text": "Leaks", "aspect": "lid", "support": 1, "backers": [0], "evidence": [quote]}],
        "requests": [], "alerts": [], "topics": [],
    });
    assert_eq!(written(Format::JsonLines, "Leaks", 2), format!("{entity}\n{entity}\n"));
    for times in 0..3 {
        let parsed: Vec<Value> =
            serde_json::from_str(&written(Format::Json, "Leaks", times)).unwrap();
        assert_eq!(parsed, vec![entity.clone(); times]);
    }
}

#[test]
fn reviews_cannot_add_markup_or_escape_codes() {
    let markdown = written(Format::Markdown, "[buy](x) *now*\n# &lt;script>", 1);
    assert!(markdown.contains(r"- **\[buy\](x) \*now\* \# \<script\>** (1 review)"), "{markdown}");
    let text = written(Format::Text, "red\x1b[31m &#27;[2J\u{202e}", 1);
    assert!(!text.contains(['\x1b', '\u{202e}']), "{text:?}");
}

#[test]
fn only_json_shows_personal_data() {
    let text = "Order 112-4455667-889 is lost: call (555) 014 2778 or jo.marsh@example.com, card ending 4417";
    for format in [Format::Text, Format::Markdown, Format::Csv, Format::Html] {
        let written = written(format, text, 2);
        assert!(written.contains("is lost: call •••"), "{written}");
        assert!(
            !["4455667", "2778", "marsh", "4417"].iter().any(|part| written.contains(part)),
            "{written}"
        );
    }
    assert!(written(Format::JsonLines, text, 1).contains(text));
}

#[test]
fn an_output_file_appears_whole_and_never_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    fs::write(&path, "old").unwrap();
    assert!(
        OutputFile::create(&folder.path().join(".").join("out.txt"), std::slice::from_ref(&path))
            .is_err()
    );

    assert!(OutputFile::create(&path, &[folder.path().to_owned()]).is_err());
    OutputFile::create(&path, &[]).unwrap().write_all(b"abandoned").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");

    let mut file = OutputFile::create(&path, &[]).unwrap();
    file.write_all(b"new").unwrap();
    file.commit().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_spreadsheet_gets_no_formulas() {
    for (text, cell) in
        [("=1+1", "'=1+1"), ("\t@A1", "'\t@A1"), ("\x1b-a,b", "\"'-a,b\""), ("-3", "-3")]
    {
        let row = format!("mug,,1,cons,{cell},lid,1,{cell},,\r\n");
        let csv = written(Format::Csv, text, 2);
        assert!(csv.starts_with("\u{feff}id,") && csv.ends_with(&row.repeat(2)), "{csv:?}");
    }
}

#[test]
fn a_page_shows_markup_as_text() {
    let page = written(Format::Html, "&lt;script>x&lt;/script> \"><svg onload=x>", 2);
    assert!(!page.contains("<script") && !page.contains("<svg"), "{page}");
    assert!(
        page.contains("<mark>&#60;script&#62;x") && page.contains("class=\"overview\""),
        "{page}"
    );
    assert!(!written(Format::Html, "Leaks", 1).contains("class=\"overview\""));
}

#[test]
fn summaries_of_format_version_1_still_open() {
    let summary = &subsumm_data::read_summaries("tests/files/summaries-1.jsonl").unwrap()["kettle"];
    let con = &summary.cons[0];
    assert_eq!((summary.reviews, &*con.text, con.support), (24, "The lid is hard to open.", 4));
    assert_eq!((con.evidence.len(), summary.pros[0].support, summary.verdict.len()), (3, 7, 2));
}

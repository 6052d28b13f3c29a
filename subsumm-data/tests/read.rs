//! Reading files as people save them.

use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use subsumm_core::{Entity, Rating, Review};
use subsumm_data::{Error, Note, Reader};

fn read_with(reader: Reader, name: &str, bytes: impl AsRef<[u8]>) -> Result<Vec<Entity>, Error> {
    reader.read(name, bytes.as_ref())?.collect()
}

fn reviews(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Review> {
    Reader::new().read(name, bytes.as_ref()).and_then(|entities| entities.only()).unwrap().reviews
}

fn texts(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    reviews(name, bytes).into_iter().map(|review| review.text).collect()
}

fn error(name: &str, bytes: impl AsRef<[u8]>) -> String {
    read_with(Reader::new(), name, bytes).unwrap_err().to_string()
}

fn rated(text: &str, stars: f32) -> Review {
    Review::new(text).with_rating(Rating::new(stars).unwrap())
}

const CSV: &str = "rating,text\n5,\"Hot café, all day\"\n2,The lid leaks\n";

fn expected() -> [Review; 2] {
    [rated("Hot café, all day", 5.0), rated("The lid leaks", 2.0)]
}

#[test]
fn every_layout_gives_the_same_reviews() {
    for text in [
        CSV,
        "Rating;Review Text\r\n5;Hot café, all day\r\n\r\n;\r\n2;The lid leaks",
        "\u{feff}STARS\tBODY\n5.0\tHot café, all day\n2,0\tThe lid leaks\n",
        "sep=|\nscore|comment\n5/5|Hot café, all day\n2 out of 5 stars|The lid leaks\n",
        "Our reviews,\nExported in May\n\nreview,content\n★★★★★,\"Hot café, all day\"\n★★☆☆☆,The lid leaks\n",
        "rating,text\r5,\"Hot café, all day\"\rrating,text\r2,The lid leaks\r",
        r#"[{"rating": 5, "text": "Hot café, all day"}, {"text": "The lid leaks", "rating": "2"}]"#,
        "{\"Rating\": 5, \"Text\": \"Hot café, all day\"}\n\n{\"Rating\": 2, \"Text\": \"The lid leaks\"}",
        "{\"count\": 2,\n\"data\": [{\"stars\": 5, \"review\": {\"body\": \"Hot café, all day\"}},\n{\"stars\": 2, \"review\": {\"body\": \"The lid leaks\"}}]}",
        r#"{"reviews": [{"rating": 5, "text": "Hot café, all day", "title": ""}, {"rating": 2, "text": "The lid leaks"}]}"#,
    ] {
        assert_eq!(reviews("stdin", text), expected(), "{text}");
    }
}

#[test]
fn every_encoding_gives_the_same_reviews() {
    let utf16: Vec<u8> =
        format!("\u{feff}{CSV}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = encoding_rs::WINDOWS_1252.encode(CSV).0.into_owned();
    for bytes in [utf16, windows, zstd::encode_all(CSV.as_bytes(), 0).unwrap()] {
        assert_eq!(reviews("mug.csv", bytes), expected());
    }
}

#[test]
fn plain_text_is_read_by_line_or_by_wrapped_paragraph() {
    assert_eq!(
        texts("a.txt", "Good, cheap\n\nIt leaks, sadly\nOk\n"),
        ["Good, cheap", "It leaks, sadly", "Ok"]
    );
    let wrapped = "The battery lasts for days and days on a\nsingle charge.\n\nToo heavy.";
    assert_eq!(
        texts("a.txt", wrapped),
        ["The battery lasts for days and days on a\nsingle charge.", "Too heavy."]
    );
    assert_eq!(texts("a.csv", "Review\nGood, cheap\nIt leaks\n"), ["Good, cheap", "It leaks"]);
    assert_eq!(texts("a.csv", "5,Keeps tea hot\n1,It leaks\n"), ["Keeps tea hot", "It leaks"]);
}

#[test]
fn ratings_come_to_five_stars_from_any_scale() {
    let stars = |cells: &str| -> Vec<Option<f32>> {
        let rows: String = cells.split(' ').map(|cell| format!("{cell},fine\n")).collect();
        reviews("a.csv", format!("rating,text\n{rows}"))
            .iter()
            .map(|review| review.rating.map(Rating::stars))
            .collect()
    };
    assert_eq!(stars("1 10"), [Some(1.0), Some(5.0)]);
    assert_eq!(stars("0 1"), [Some(1.0), Some(5.0)]);
    assert_eq!(stars("100 50"), [Some(5.0), Some(3.0)]);
    assert_eq!(stars("10/10 5/5"), [Some(5.0), Some(5.0)]);
    assert_eq!(stars("5 5 5 5 5 99 99")[4..], [Some(5.0), None, None]);
    assert_eq!(stars("4 5 n/a"), [Some(4.0), Some(5.0), None]);
    assert_eq!(stars("4 5 5 3 44"), [Some(4.0), Some(5.0), Some(5.0), Some(3.0), None]);
}

#[test]
fn groups_keep_their_order_and_reviews_their_ids() {
    let csv = "Key,Product ID,Words\na,mug,Hot\nb,pot,Big\nc,mug,\n";
    let reader = Reader::new().by("product_id").id_column("key").text_column("words");
    let entities = read_with(reader, "a.csv", csv).unwrap();
    let mug = vec![Review::new("Hot").with_id("a"), Review::new("").with_id("c")];
    assert_eq!(
        entities,
        [Entity::new("mug", mug), Entity::new("pot", vec![Review::new("Big").with_id("b")])]
    );
}

#[test]
fn entities_arrive_before_a_later_line_is_read() {
    let lines = "{\"id\": 7, \"name\": \"Mug\", \"reviews\": [\"Hot\"], \"references\": {\"pros\": [\"Warm\"]}}\n{\"id\": oops}\n";
    let mut entities = Reader::new().read("a.jsonl", lines.as_bytes()).unwrap();
    let first = entities.next().unwrap().unwrap();
    assert_eq!(
        (&*first.id, first.name.as_deref(), &*first.references.pros[0]),
        ("7", Some("Mug"), "Warm")
    );
    assert!(
        entities
            .next()
            .unwrap()
            .unwrap_err()
            .to_string()
            .starts_with("a.jsonl: line 2: invalid JSON")
    );
}

#[test]
fn no_review_is_taken_for_a_header_or_an_envelope() {
    assert_eq!(texts("a.txt", "Great kettle, no comment\nIt leaks, sadly\n").len(), 2);
    assert_eq!(texts("a.csv", "The lid leaks,bad\nThe handle is flimsy,bad\n").len(), 2);
    assert_eq!(texts("a.json", r#"{"text": "Flimsy", "images": [{"url": "a.png"}]}"#), ["Flimsy"]);
}

#[test]
fn entities_are_all_read_alike() {
    let lines = r#"{"reviews": [{"rating": 1, "text": "Bad"}, {"rating": 0, "text": "Bad"}]}
                   {"reviews": [{"rating": 4}]}"#;
    let entities = read_with(Reader::new().title_column("title"), "a.jsonl", lines).unwrap();
    assert_eq!(entities[0].reviews, [rated("Bad", 1.0), Review::new("Bad")]);
    assert_eq!(entities[1].reviews, [rated("", 4.0)]);
    assert!(read_with(Reader::new().by("id"), "a.jsonl", lines).is_err());
}

#[test]
fn a_bad_byte_in_utf8_is_an_error_and_garbles_nothing() {
    let bytes = ["It doesn’t leak.\nCaf".as_bytes(), b"\xe9\n"].concat();
    assert!(error("a.txt", bytes).contains("line 2: expected UTF-8"));
}

#[test]
fn what_was_ignored_is_reported_with_its_line() {
    let notes = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&notes);
    let reader = Reader::new().on_note(move |_, note| heard.lock().unwrap().push(note));
    read_with(reader, "a.csv", "Mugs\r\n\r\nrating,text\r\n5,\"a\r\nb\"\r\n4,c\r\nn/a,d\r\n")
        .unwrap();
    let notes = notes.lock().unwrap();
    assert!(
        notes.contains(&Note::AboveHeader(vec![1]))
            && notes.contains(&Note::UnreadableRatings(vec![7])),
        "{notes:?}"
    );
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "expected reviews, found none"),
        ("rating,text\n", "expected reviews, found none"),
        ("rating,text\n5,\"open\n4,lost\n3,lost\n", "line 2: expected a closing quote"),
        ("rating,text\n5,fine\n4,hot, heavy\n3,ok\n", "line 3: expected 2 cells, found 3"),
        ("left,right\nsome words,more words\n", r#"which of ["left", "right"] is the text column"#),
        ("rating,text\n4,fine\n5,\"cut off in the mid", "line 3: expected a closing quote"),
        ("PK\x03\x04", "expected an xlsx workbook"),
        ("a\0\0\x01b", "found binary data"),
        ("// exported\n[\"Good\"]", "line 1: invalid JSON"),
        ("[[1, 2]]", "expected a review as an object or a string"),
    ] {
        assert!(error("a.csv", text).contains(cause), "{text:?} gave {}", error("a.csv", text));
    }
    let unknown = read_with(Reader::new().by("shop"), "a.csv", CSV).unwrap_err();
    assert_eq!(
        unknown.to_string(),
        r#"a.csv: expected a column named "shop", found ["rating", "text"]"#
    );
    let whole = zstd::encode_all(CSV.as_bytes(), 0).unwrap();
    assert!(error("a.csv.zst", &whole[..whole.len() - 5]).contains("incomplete"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), cases: 1000, ..Default::default() })]

    #[test]
    fn any_text_survives_csv(texts in prop::collection::vec("[a-z][a-z ,;\"\t\n|é]{0,30}", 1..8)) {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["rating", "text"])?;
        texts.iter().try_for_each(|text| writer.write_record(["4", text]))?;
        prop_assert_eq!(self::texts("a.csv", writer.into_inner()?), texts);
    }

    #[test]
    fn junk_gives_reviews_or_a_named_error(text in r#"(text|rating|reviews|[\[\]{}":,;\t\n\r 5aé\u{feff}]){0,30}"#) {
        match read_with(Reader::new(), "a.csv", &text) {
            Ok(entities) => prop_assert!(!entities.is_empty()),
            Err(error) => prop_assert_eq!(error.file, "a.csv"),
        }
    }
}

#[test]
fn an_official_amasum_folder_gives_an_entity_for_each_file() {
    let folder = tempfile::tempdir().unwrap();
    let product = r#"{"website_summaries": [{"verdict": "Good.", "pros": ["Quiet", "Fast"], "cons": []}],
        "customer_reviews": [{"title": "Hot", "text": "The handle gets hot.", "rating": 2.0, "helpful_votes": 4}],
        "product_meta": {"title": "Kettle"}}"#;
    for (name, content) in
        [("B2.json", product), ("B1.json", product), ("._B1.json", "\0"), ("notes.txt", "")]
    {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    let entities: Vec<_> = Reader::new().open(&folder).unwrap().map(Result::unwrap).collect();
    let [first, second] = &entities[..] else { panic!("{entities:?}") };
    assert_eq!((&*first.id, &*second.id, first.name.as_deref()), ("B1", "B2", Some("Kettle")));
    assert_eq!(first.references.pros, ["Quiet\nFast"]);
    assert_eq!(first.reviews[0].rating.unwrap().stars(), 2.0);
}

//! Workbooks, Parquet, columns in other languages, dates and encodings. The files are model-written.

use std::sync::{Arc, Mutex};

use subsumm_core::{Date, Rating, Review};
use subsumm_data::{DateOrder, Reader, encoding_rs};

const WORKBOOK: &[u8] = include_bytes!("files/mugs.xlsx");
const PARQUET: &[u8] = include_bytes!("files/mugs.parquet");

/// The reviews, and every note on a line.
fn read(reader: Reader, bytes: impl AsRef<[u8]>) -> (Vec<Review>, String) {
    let notes = Arc::new(Mutex::new(String::new()));
    let heard = Arc::clone(&notes);
    let reader = reader.on_note(move |_, note| *heard.lock().unwrap() += &format!("{note}\n"));
    let reviews = reader.read("a.csv", bytes.as_ref()).unwrap().only().unwrap().reviews;
    (reviews, notes.lock().unwrap().clone())
}

fn day(text: &str) -> Option<Date> {
    text.parse().ok()
}

fn expected() -> [Review; 2] {
    [("Hot café, all day", 5.0, "2024-02-01"), ("The lid leaks", 2.0, "2024-03-05")].map(
        |(text, stars, date)| {
            Review::new(text).with_rating(Rating::new(stars).unwrap()).with_date(day(date).unwrap())
        },
    )
}

#[test]
fn a_workbook_and_a_parquet_file_read_as_a_clean_table() {
    let (reviews, notes) = read(Reader::new(), WORKBOOK);
    assert_eq!(reviews, expected());
    assert!(
        notes.contains(r#"read the sheet "Mugs" and ignored ["About"]"#)
            && notes.contains("line 1 above"),
        "{notes}"
    );
    assert_eq!(
        read(Reader::new().sheet("about"), WORKBOOK).0,
        [Review::new("Exported from the shop")]
    );
    assert_eq!(read(Reader::new(), PARQUET).0, expected());
    for bytes in [WORKBOOK, PARQUET] {
        let error = Reader::new().read("a", &bytes[..bytes.len() - 30]).err().unwrap().to_string();
        assert!(error.contains("damaged"), "{error}");
    }
}

#[test]
fn columns_are_found_in_any_language() {
    for text in [
        "Note;Date de publication;Commentaire\n5,0;1er février 2024;Hot café, all day\n2;5 mars 2024;The lid leaks",
        "Bewertung;Datum;Kommentar\n5,0 von 5 Sternen;01.02.2024;Hot café, all day\n2 Sterne;05.03.2024;The lid leaks",
        "Reseña|Fecha|Puntuación\nHot café, all day|1 de febrero de 2024|5 estrellas\nThe lid leaks|5 de marzo de 2024|2",
        "导出\n评论内容\t评分\t评论时间\nHot café, all day\t5星\t2024年2月1日\nThe lid leaks\t２\t2024/3/5 10:30",
        "Arvosana;Päivä;Palaute\n5;2024-02-01T08:00:00Z;Hot café, all day\n2;2024-03-05;The lid leaks",
        "Review;Comments;When\n5;Hot café, all day;Reviewed in Canada on February 1, 2024\n2;The lid leaks;5th Mar 24",
        "x;text;timestamp\n5.0 out of 5 stars;Hot café, all day;1706745600\n2.0 out of 5 stars;The lid leaks;1709634600000",
    ] {
        assert_eq!(read(Reader::new(), text).0, expected(), "{text}");
    }
    let stars = |text| {
        read(Reader::new(), text)
            .0
            .iter()
            .map(|own| own.rating.map(Rating::stars))
            .collect::<Vec<_>>()
    };
    assert_eq!(stars("Recommandé,Utile,Avis\n1,0,Bon\n1,1,Bien"), [Some(5.0); 2]);
    assert_eq!(stars("recommended,text\nYes,Good\nfalse,Bad"), [Some(5.0), Some(1.0)]);
    assert_eq!(stars("quantity,text\n5,Good\n2,Bad"), [None; 2]);
}

#[test]
fn day_and_month_are_never_guessed() {
    let dates = |reader, text: &str| {
        let (reviews, notes) = read(reader, format!("text,date\nGood,01/02/2024\n{text}"));
        (reviews[0].date, notes.contains("--dates"))
    };
    assert_eq!(dates(Reader::new(), "Bad,13/02/2024"), (day("2024-02-01"), false));
    assert_eq!(dates(Reader::new(), "Bad,02/13/2024"), (day("2024-01-02"), false));
    assert_eq!(dates(Reader::new(), "Bad,03/04/2024"), (None, true));
    assert_eq!(
        dates(Reader::new().date_order(DateOrder::MonthFirst), ""),
        (day("2024-01-02"), false)
    );
}

#[test]
fn blank_texts_and_several_products_are_pointed_out() {
    let (_, notes) = read(Reader::new(), "Product ID,text\nmug,Hot\nmug,\npot,Big\n");
    assert!(
        notes.contains(r#"--by "Product ID""#) && notes.contains("no text on line 3"),
        "{notes}"
    );
}

#[test]
fn an_encoding_is_found_however_late_it_shows_or_can_be_named() {
    let last = |reader, bytes: &[u8]| read(reader, bytes).0.pop().unwrap().text;
    let late = ["text\n", &"Fine\n".repeat(50_000), "Très bon café\n"].concat();
    assert_eq!(last(Reader::new(), &encoding_rs::WINDOWS_1252.encode(&late).0), "Très bon café");
    let chinese = encoding_rs::GBK.encode("评论\n送餐太慢了，菜都凉了\n").0;
    assert_eq!(last(Reader::new(), &chinese), "送餐太慢了，菜都凉了");
    assert_eq!(last(Reader::new().encoding(encoding_rs::WINDOWS_1251), b"text\n\xe4\xe0\n"), "да");
}

#[test]
fn rows_keep_their_cells_across_files() {
    let rows = |text: &str| Reader::new().read_rows("a.csv", text.as_bytes()).unwrap().1;
    let (mut sheet, mut csv) = (rows("summary,text\nx,Hot\n"), Vec::new());
    sheet.append(rows("text,shop\nBig,007\n"));
    sheet.add_column("summary", ["a".into(), "b".into()]);
    sheet.write(&mut csv, subsumm_data::Format::Csv).unwrap();
    assert_eq!(
        String::from_utf8(csv).unwrap(),
        "\u{feff}summary,text,shop,summary 2\r\nx,Hot,,a\r\n,Big,007,b\r\n"
    );
}

#[test]
fn an_answer_of_an_api_and_a_data_frame_give_their_rows() {
    for text in [
        r#"{"data": {"reviews": [{"stars": 5, "text": "Good"}, {"stars": 2, "text": "Bad"}]}, "links": [{}, {}, {}]}"#,
        r#"{"reviews": [{"starRating": "FIVE", "comment": "Good"}, {"starRating": "TWO", "comment": "Bad"}]}"#,
        r#"{"feed": {"entry": [{"im:rating": {"label": "5"}, "content": {"label": "Good"}}, {"im:rating": {"label": "2"}, "content": {"label": "Bad"}}]}}"#,
        r#"{"text": ["Good", "Bad"], "Review Stars": [5, 2]}"#,
        r#"{"text": {"0": "Good", "1": "Bad"}, "review_score": {"0": 5, "1": 2}}"#,
        r#"{"columns": ["text", "rating"], "index": [0, 1], "data": [["Good", 5], ["Bad", 2]]}"#,
    ] {
        let found = read(Reader::new(), text)
            .0
            .into_iter()
            .map(|own| (own.text, own.rating.map(Rating::stars)));
        assert_eq!(
            found.collect::<Vec<_>>(),
            [("Good".into(), Some(5.0)), ("Bad".into(), Some(2.0))],
            "{text}"
        );
    }
    let entities = Reader::new()
        .read("a", &b"{\"id\": 1, \"reviews\": null}\n{\"id\": 2, \"reviews\": []}"[..]);
    assert_eq!(entities.unwrap().map(|entity| entity.unwrap().id).collect::<Vec<_>>(), ["1", "2"]);
}

#[test]
fn rarer_scales_are_told_apart_or_given() {
    let first = |reader, cells: &str| {
        let rows: String = cells.split(' ').map(|cell| format!("{cell},fine\n")).collect();
        read(reader, format!("rating,text\n{rows}")).0[0].rating.unwrap().stars()
    };
    for cells in ["1 -1 0", "20 8 16 4", "50 10 40", "5 2 5 10 4 1 5 4", "10/10 0/10"] {
        assert_eq!(first(Reader::new(), cells), 5.0, "{cells}");
    }
    assert_eq!(first(Reader::new().rating_scale(1.0..=7.0), "4 2"), 3.0);
}

#[test]
fn both_halves_of_a_review_are_read_and_no_row_is_lost_in_silence() {
    let texts =
        |text| read(Reader::new(), text).0.into_iter().map(|own| own.text).collect::<Vec<_>>();
    assert_eq!(
        texts("Liked,Disliked,Score\nThe view,Noisy room,8\n,Dirty,2\n"),
        ["The view\nNoisy room", "Dirty"]
    );
    assert_eq!(texts("Ann,The lid is sturdy\nBob,The cord is too short\nCy,Nobody\n").len(), 3);
    let (_, notes) =
        read(Reader::new(), "name,text\nAnn,\"Best ever\nBob,It leaks\nCy,It is 12\"\nDi\n");
    assert!(
        notes.contains("quote on line 2 encloses") && notes.contains("too few cells on line 5"),
        "{notes}"
    );
}

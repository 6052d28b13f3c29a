//! Input that never ends is refused at a limit, and a large table is read through a file.

use std::io::{self, Read};

use subsumm_data::Reader;

/// `start`, and then `piece` for ever.
fn endless(start: &'static str, piece: &str) -> impl Read + Send + use<> {
    struct Cycle(io::Cursor<String>);
    impl Read for Cycle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.set_position(self.0.position() % self.0.get_ref().len() as u64);
            self.0.read(buffer)
        }
    }
    start.as_bytes().chain(Cycle(io::Cursor::new(piece.repeat(10_000))))
}

fn refusal(bytes: impl Read + Send) -> String {
    Reader::new().read("a", bytes).and_then(|entities| entities.only()).unwrap_err().to_string()
}

#[test]
fn each_limit_is_named() {
    for (start, piece, cause) in [
        ("Good\n\nBad\n", "word ", "line 4: expected at most 1048576 bytes in a review"),
        ("rating,text\n5,\"", "word\n", "line 2: expected at most 16777216 bytes in a row"),
        ("rating,text\n", "5,ok\n", "at most 2000000 reviews of one entity"),
        ("{\"a\":", "[", "at most 64 levels of nested JSON"),
        ("{\"reviews\": [", "0,", "at most 5000000 values"),
        ("{\"text\": \"", "word ", "at most 268435456 bytes in one JSON object"),
    ] {
        let error = refusal(endless(start, piece));
        assert!(error.contains(cause), "{error}");
    }
    let blanks = endless("rating,text\n", &format!("{},\n", " ".repeat(500)));
    let bomb = zstd::stream::read::Encoder::new(blanks, 1).unwrap();
    assert!(refusal(bomb).contains("at most 500 bytes of data for each compressed byte"));
}

#[test]
fn rows_beyond_memory_come_back_in_their_groups() {
    let padding = "x".repeat(100_000);
    let rows: String = (0..1500).map(|at| format!("p{},review {at},{padding}\n", at % 7)).collect();
    let table = "product,text,other\n".as_bytes().chain(rows.as_bytes());
    let entities: Vec<_> =
        Reader::new().by("product").read("a.csv", table).unwrap().map(Result::unwrap).collect();
    assert_eq!(entities.len(), 7);
    for (group, entity) in entities.iter().enumerate() {
        let expected = (group..1500).step_by(7).map(|at| format!("review {at}"));
        assert!(entity.reviews.iter().map(|review| review.text.clone()).eq(expected));
    }
}

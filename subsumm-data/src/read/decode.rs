//! From bytes to UTF-8.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::str::Utf8Chunk;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Problem};

/// How much of a file is looked at to tell its encoding and format.
const HEAD_BYTES: u64 = 64 << 10;

pub(super) type Text<'a> = Box<dyn BufRead + Send + 'a>;

/// The start of the text, and a reader of all of it.
pub(super) fn open<'a>(bytes: impl Read + Send + 'a) -> Result<(String, Text<'a>), Problem> {
    let (head, bytes) = peek(bytes)?;
    let (head, bytes) = match head[..] {
        [0x28, 0xb5, 0x2f, 0xfd, ..] => peek(zstd::Decoder::new(bytes)?)?,
        [b'P', b'K', 3, 4, ..] => return Err(Problem::NotText("a workbook or zip archive")),
        [0x1f, 0x8b, ..] => return Err(Problem::NotText("a gzip archive")),
        _ => (head, bytes),
    };

    let (head, encoding, _) = guess(&head, head.len() < HEAD_BYTES as usize).decode(&head);
    if head.matches('\0').count() * 200 > head.len() {
        return Err(Problem::NotText("binary data"));
    }
    // UTF-8 passes through unrepaired, so that a bad byte is an error and not a changed quote.
    let text = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding).filter(|&encoding| encoding != encoding_rs::UTF_8))
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    Ok((head.into_owned(), Box::new(BufReader::new(text))))
}

/// The text of a whole file in any encoding, such as a stop list.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Error> {
    let read = || read_all(open(std::fs::File::open(&path)?)?.1);
    read().map_err(|problem| problem.in_file(path.as_ref().display()))
}

fn guess(head: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(head, is_whole);
    let guess = detector.guess(None, Utf8Detection::Allow);
    // UTF-8 with one bad byte is still UTF-8; any other reading would garble all the rest.
    let balance = |chunk: Utf8Chunk<'_>| {
        i64::from(!chunk.valid().is_ascii()) * 2 - chunk.invalid().len().min(1) as i64
    };
    let is_utf8 = head.utf8_chunks().map(balance).sum::<i64>() > 0 && guess.is_single_byte();
    if is_utf8 { encoding_rs::UTF_8 } else { guess }
}

fn peek<'a>(mut bytes: impl Read + Send + 'a) -> io::Result<(Vec<u8>, Box<dyn Read + Send + 'a>)> {
    let mut head = Vec::new();
    bytes.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(bytes))))
}

pub(super) fn read_all(mut text: impl Read) -> Result<String, Problem> {
    let mut bytes = Vec::new();
    text.read_to_end(&mut bytes)?;
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        Problem::Malformed {
            line: 1 + valid.iter().filter(|&&byte| byte == b'\n').count(),
            cause: "expected UTF-8, found another encoding; save the file as UTF-8".to_owned(),
        }
    })
}

//! From bytes to UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::str::Utf8Chunk;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::limits;
use crate::{Error, Problem};

/// How much of a file is looked at to tell its format, and its encoding.
const HEAD_BYTES: u64 = 64 << 10;

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;
pub(super) type Text<'a> = Box<dyn BufRead + Send + 'a>;

pub(super) enum Content<'a> {
    /// With its first lines.
    Text(String, Text<'a>),
    Workbook(File),
    Parquet(File),
}

/// `on_guess` hears of an encoding that had to be guessed.
pub(super) fn open<'a>(
    bytes: impl Read + Send + 'a,
    encoding: Option<&'static Encoding>,
    on_guess: impl Fn(&'static Encoding) + Send + 'a,
) -> Result<Content<'a>, Problem> {
    let (head, bytes) = match peek(bytes)? {
        (head, bytes) if head.starts_with(&[0x28, 0xb5, 0x2f, 0xfd]) => peek(unpacked(bytes)?)?,
        plain => plain,
    };
    match head[..] {
        [b'P', b'K', 3, 4, ..] => return Ok(Content::Workbook(seekable(bytes)?)),
        [b'P', b'A', b'R', b'1', ..=0x1f, ..] => return Ok(Content::Parquet(seekable(bytes)?)),
        [0x1f, 0x8b, ..] => return Err(Problem::NotText("a gzip archive; unpack it first")),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(Problem::NotText("an old or locked workbook; save it as a plain .xlsx"));
        }
        _ => {}
    }
    let text = match encoding {
        Some(encoding) => decoded(bytes, encoding),
        None => Box::new(Undecided { bytes: BufReader::new(bytes), on_guess: Some(on_guess) }),
    };
    let (head, text) = peek(text)?;
    if head.iter().filter(|&&byte| byte == 0).count() * 200 > head.len() {
        return Err(Problem::NotText(
            "binary data; if it is UTF-16, say so with --encoding utf-16le",
        ));
    }
    Ok(Content::Text(
        String::from_utf8_lossy(&head).into_owned(),
        Box::new(BufReader::with_capacity(HEAD_BYTES as usize, text)),
    ))
}

pub(super) fn open_text(path: &Path) -> Result<Text<'static>, Problem> {
    match open(File::open(path)?, None, |_| {})? {
        Content::Text(_, text) => Ok(text),
        _ => Err(Problem::Damaged("expected text, found a workbook or a Parquet file".to_owned())),
    }
}

/// The text of a whole file in any encoding, such as a stop list.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Error> {
    let read = || Ok(io::read_to_string(open_text(path.as_ref())?)?);
    read().map_err(|problem: Problem| problem.in_file(path.as_ref().display()))
}

pub(super) fn not_utf8(line: usize) -> Problem {
    let cause = "expected UTF-8, found another encoding; name it with --encoding".to_owned();
    Problem::Malformed { line, cause }
}

/// UTF-8 passes through unrepaired, so that a bad byte is an error and not a changed quote.
fn decoded<'a>(bytes: impl Read + Send + 'a, encoding: &'static Encoding) -> Bytes<'a> {
    let encoding = Some(encoding).filter(|&encoding| encoding != encoding_rs::UTF_8);
    let mut builder = DecodeReaderBytesBuilder::new();
    Box::new(
        builder
            .encoding(encoding)
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes),
    )
}

/// Text whose encoding shows only at its first byte that is not ASCII, however late that comes.
struct Undecided<'a, F> {
    bytes: BufReader<Bytes<'a>>,
    /// `None` once it has shown.
    on_guess: Option<F>,
}

impl<F: Fn(&'static Encoding)> Read for Undecided<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.on_guess.is_some() && !self.bytes.fill_buf()?.is_ascii() {
            let (head, rest) =
                peek(std::mem::replace(&mut self.bytes, BufReader::new(Box::new(io::empty()))))?;
            let encoding = guess(&head);
            self.bytes = BufReader::new(decoded(rest, encoding));
            if let Some(on_guess) = self
                .on_guess
                .take()
                .filter(|_| encoding != encoding_rs::UTF_8 && Encoding::for_bom(&head).is_none())
            {
                on_guess(encoding);
            }
        }
        self.bytes.read(buffer)
    }
}

fn guess(head: &[u8]) -> &'static Encoding {
    // UTF-8 with one bad byte is still UTF-8; any other reading would garble all the rest.
    let balance = |chunk: Utf8Chunk<'_>| {
        i64::from(!chunk.valid().is_ascii()) * 2 - chunk.invalid().len().min(1) as i64
    };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(head, head.len() < HEAD_BYTES as usize);
    let guess = detector.guess(None, Utf8Detection::Allow);
    let is_utf8 = head.utf8_chunks().map(balance).sum::<i64>() > 0 && guess.is_single_byte();
    if is_utf8 { encoding_rs::UTF_8 } else { guess }
}

fn peek<'a>(mut bytes: impl Read + Send + 'a) -> io::Result<(Vec<u8>, Bytes<'a>)> {
    let mut head = Vec::new();
    bytes.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(bytes))))
}

/// A copy that has no name, and is gone when it is closed.
fn seekable(mut bytes: Bytes<'_>) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut bytes, &mut file)?;
    file.rewind().map(|()| file)
}

fn unpacked<'a>(bytes: Bytes<'a>) -> io::Result<impl Read + Send + 'a> {
    let packed = Arc::new(AtomicU64::new(0));
    let so_far = Arc::clone(&packed);
    let bytes = Counted(bytes, 0, move |count| {
        so_far.store(count, Ordering::Relaxed);
        Ok(())
    });
    let check = move |count| {
        limits::check_growth(packed.load(Ordering::Relaxed), count).map_err(io::Error::other)
    };
    // A large buffer would count bytes as used before they are.
    Ok(Counted(zstd::Decoder::with_buffer(BufReader::new(bytes))?, 0, check))
}

/// A reader that tells a callback how much it has read.
struct Counted<R, F>(R, u64, F);

impl<R: Read, F: Fn(u64) -> io::Result<()>> Read for Counted<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1 += count as u64;
        self.2(self.1).map(|()| count)
    }
}

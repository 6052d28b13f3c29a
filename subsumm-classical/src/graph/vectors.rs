//! Word vectors from a word2vec, fastText or GloVe file.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use ndarray::{Array2, ArrayView1};
use rustc_hash::FxHashMap;
use subsumm_core::text::tokens;
use subsumm_core::{Embedder, Error, Result};

/// Far above the 50 to 1,024 of published vectors.
const MOST_DIMENSIONS: usize = 10_000;
/// No line of text, and no word of a binary file, is longer.
const LONGEST_LINE: u64 = 1 << 20;

/// Embeds a text as the mean of the vectors of its words, as the WGRA paper does.
///
/// ```
/// use subsumm_core::Embedder;
/// use subsumm_classical::WordVectors;
///
/// let vectors = WordVectors::read("dull 1 0\nplot 0 1\n".as_bytes())?;
/// assert_eq!(vectors.embed(&["Dull!"])?.row(0).to_vec(), [1.0, 0.0]);
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct WordVectors {
    /// Words in lower case. Frequent words come first in a file, so the first spelling is kept.
    rows: FxHashMap<String, usize>,
    values: Vec<f32>,
    width: usize,
}

impl WordVectors {
    /// Reads GloVe's text format, or word2vec's text or binary one. Phrases such as `New_York` are
    /// left out.
    pub fn read(bytes: impl Read) -> Result<Self> {
        let mut bytes = BufReader::new(bytes);
        let first = until(&mut bytes, b'\n')?;
        let header = String::from_utf8_lossy(&first);
        let cells: Vec<&str> = header.trim_start_matches('\u{feff}').split_whitespace().collect();
        let sizes: Option<Vec<usize>> = cells.iter().map(|cell| cell.parse().ok()).collect();
        let (count, width) = match sizes.as_deref() {
            Some(&[count, width]) => (Some(count), width),
            _ => (None, cells.len().saturating_sub(1)),
        };
        if !(2..=MOST_DIMENSIONS).contains(&width) {
            let expected = format!("word vectors of 2 to {MOST_DIMENSIONS} dimensions");
            return Err(Error::invalid(expected, format!("{width} on line 1")));
        }
        let mut vectors = Self { width, ..Self::default() };
        let first =
            if count.is_some() { until(&mut bytes, b'\n')? } else { cells.join(" ").into() };
        let is_binary = count.is_some() && vectors.parse(&first).is_none();
        let line_end: &[u8] = if count.is_some() { b"" } else { b"\n" };
        let mut bytes = Cursor::new(first).chain(line_end).chain(bytes);
        let mut found = 0;
        while let Some((word, values)) = match is_binary {
            true => vectors.next_binary(&mut bytes, found)?,
            false => vectors.next_text(&mut bytes, found)?,
        } {
            vectors.add(&word, &values);
            found += 1;
        }
        match count {
            Some(count) if count != found => Err(Error::invalid(format!("{count} vectors"), found)),
            _ if vectors.rows.is_empty() => {
                Err(Error::invalid("plain words", "only phrases or tags"))
            }
            _ => Ok(vectors),
        }
    }

    fn next_text(&self, bytes: &mut impl BufRead, done: usize) -> Result<Option<Entry>> {
        loop {
            match until(bytes, b'\n')? {
                line if line.is_empty() => return Ok(None),
                line if line.trim_ascii().is_empty() => {}
                line => return self.parse(&line).map(Some).ok_or_else(|| self.broken(done)),
            }
        }
    }

    /// The numbers are counted from the end, because some of GloVe's words have spaces.
    fn parse(&self, line: &[u8]) -> Option<Entry> {
        let line = String::from_utf8_lossy(line);
        let mut cells = line.split_ascii_whitespace().rev();
        let number = |cell: &str| cell.parse().ok().filter(|value: &f32| value.is_finite());
        let mut values: Vec<f32> =
            cells.by_ref().take(self.width).map(number).collect::<Option<_>>()?;
        values.reverse();
        let words: Vec<&str> = cells.rev().collect();
        let has_more = words.len() > 1 && words[1..].iter().all(|own| number(own).is_some());
        (!words.is_empty() && !has_more).then(|| (words.join("_"), values))
    }

    fn next_binary(&self, bytes: &mut impl BufRead, done: usize) -> Result<Option<Entry>> {
        let word = until(bytes, b' ')?;
        if word.trim_ascii().is_empty() && !word.ends_with(b" ") {
            return Ok(None);
        }
        let mut raw = vec![0; self.width * size_of::<f32>()];
        bytes.read_exact(&mut raw).map_err(|_| self.broken(done))?;
        let values: Vec<f32> = raw.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        if !values.iter().all(|value| value.is_finite()) {
            return Err(self.broken(done));
        }
        Ok(Some((String::from_utf8_lossy(word.trim_ascii()).into_owned(), values)))
    }

    fn broken(&self, done: usize) -> Error {
        let expected = format!("a word and {} numbers", self.width);
        Error::invalid(expected, format!("something else as vector {}", done + 1))
    }

    fn add(&mut self, word: &str, values: &[f32]) {
        let next = self.rows.len();
        if !word.contains('_') && *self.rows.entry(word.to_lowercase()).or_insert(next) == next {
            self.values.extend_from_slice(values);
        }
    }
}

type Entry = (String, Vec<f32>);

/// The bytes up to and with `end`.
fn until(bytes: &mut impl BufRead, end: u8) -> Result<Vec<u8>> {
    let mut part = Vec::new();
    let failed = |error: io::Error| Error::Other(error.into());
    bytes.take(LONGEST_LINE).read_until(end, &mut part).map_err(failed)?;
    Ok(part)
}

impl Embedder for WordVectors {
    fn embed(&self, texts: &[&str]) -> Result<Array2<f32>> {
        let mut vectors = Array2::<f32>::zeros((texts.len(), self.width));
        for (mut sum, text) in vectors.outer_iter_mut().zip(texts) {
            for token in tokens(text).iter().filter(|token| token.is_word()) {
                if let Some(row) = self.rows.get(&*token.text) {
                    sum += &ArrayView1::from(&self.values[row * self.width..][..self.width]);
                }
            }
            sum /= sum.dot(&sum).sqrt().max(f32::MIN_POSITIVE);
        }
        Ok(vectors)
    }
}

impl std::fmt::Debug for WordVectors {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "WordVectors({} words of {})", self.rows.len(), self.width)
    }
}

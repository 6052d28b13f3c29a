//! The values of JSON Lines, or the elements of a JSON array, one at a time.

use std::io::BufRead;

use serde_json::Value;

use super::decode::Text;
use super::limits;
use crate::Problem;

/// A value at the top of the file or in an array there, and the line on which it starts.
pub(super) type Record = (usize, Value);

/// Finds where each value ends, and checks its limits before any of it is built.
pub(super) struct Records<'a> {
    text: Text<'a>,
    line: usize,
    is_in_array: bool,
    has_failed: bool,
}

/// How far into a value the search is.
#[derive(Default)]
struct Scan {
    depth: usize,
    deepest: usize,
    values: usize,
    is_in_string: bool,
    is_escaped: bool,
    breaks: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, line: 1, is_in_array: false, has_failed: false }
    }

    /// Passes over what stands between values, and says whether one follows.
    fn skip(&mut self) -> Result<bool, Problem> {
        while let Some(&byte) = self.text.fill_buf()?.first() {
            match (byte, self.is_in_array) {
                (b'\n', _) => self.line += 1,
                (b'[', false) | (b']', true) => self.is_in_array ^= true,
                (b' ' | b'\t' | b'\r' | b',', _) => {}
                // Files that were joined have a byte-order mark each.
                (0xef | 0xbb | 0xbf, false) => {}
                _ => return Ok(true),
            }
            self.text.consume(1);
        }
        let cause = "invalid JSON: expected the array to end, found the end of the file".to_owned();
        if self.is_in_array {
            Err(Problem::Malformed { line: self.line, cause })
        } else {
            Ok(false)
        }
    }

    fn read(&mut self) -> Result<Option<Record>, Problem> {
        if !self.skip()? {
            return Ok(None);
        }
        let (line, mut scan, mut bytes) = (self.line, Scan::default(), Vec::new());
        loop {
            let buffer = self.text.fill_buf()?;
            let (end, size) = (scan.end(buffer), buffer.len());
            bytes.extend(&buffer[..end.unwrap_or(size)]);
            self.text.consume(end.unwrap_or(size));
            limits::check(scan.deepest, limits::JSON_DEPTH, "levels of nested JSON", Some(line))?;
            limits::check(
                scan.values,
                limits::JSON_VALUES,
                "values in one JSON object; write one review a line",
                Some(line),
            )?;
            limits::check(
                bytes.len(),
                limits::JSON_BYTES,
                "bytes in one JSON object; write one review a line",
                Some(line),
            )?;
            if end.is_some() || size == 0 {
                self.line += scan.breaks;
                return serde_json::from_slice(&bytes)
                    .map(|value| Some((line, value)))
                    .map_err(|error| invalid(line, &error, &bytes));
            }
        }
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.has_failed { Ok(None) } else { self.read() };
        self.has_failed |= next.is_err();
        next.transpose()
    }
}

impl Scan {
    /// Where in `bytes` the value ends, if it does.
    fn end(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while at < bytes.len() {
            if self.is_in_string && !self.is_escaped {
                at += memchr::memchr3(b'"', b'\\', b'\n', &bytes[at..])?;
            }
            let byte = bytes[at];
            at += 1;
            match byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' if self.is_in_string => self.is_escaped = true,
                // No string has a line break, so the value is broken, and the parser will say how.
                b'\n' if self.is_in_string => return Some(at),
                b'"' => self.is_in_string ^= true,
                b'{' | b'[' => self.depth += 1,
                b',' | b']' | b'\n' if self.depth == 0 => return Some(at - 1),
                b'}' | b']' => self.depth = self.depth.saturating_sub(1),
                b',' => self.values += 1,
                b'\n' => self.breaks += 1,
                _ => {}
            }
            self.deepest = self.deepest.max(self.depth);
            if self.depth == 0 && !self.is_in_string && b"\"}]".contains(&byte) {
                return Some(at);
            }
        }
        None
    }
}

fn invalid(first_line: usize, error: &serde_json::Error, bytes: &[u8]) -> Problem {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let has_nan = cause == "expected value" && memchr::memmem::find(bytes, b"NaN").is_some();
    let cause = if has_nan { "expected a value; JSON has no NaN, so write null" } else { cause };
    Problem::Malformed {
        line: first_line + error.line().saturating_sub(1 + usize::from(error.column() == 0)),
        cause: format!("invalid JSON at column {}: {cause}", error.column()),
    }
}

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, drawn only if that is a terminal.
#[derive(Clone)]
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(files: &[PathBuf]) -> Result<Self> {
        let bytes = files.iter().filter_map(|path| path.metadata().ok()).map(|file| file.len());
        let bar = ProgressBar::new(bytes.sum())
            .with_style(ProgressStyle::with_template("{spinner} {wide_bar} {msg} {elapsed}")?)
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Ok(Self(bar))
    }

    /// `bytes`, which move the bar as they are read.
    pub fn following<R: Read>(&self, bytes: R) -> impl Read + use<R> {
        self.0.wrap_read(bytes)
    }

    pub fn count(&self, entities: usize) {
        self.show(format!("{entities} done"));
    }

    /// Follows the reading of an entity that is large enough to wait for. A log gets a line for
    /// every ten thousand reviews.
    pub fn reading(&self, done: usize, total: usize) {
        if total >= 2000 {
            let message = format!("read {done} of {total} reviews");
            if self.0.is_hidden() && done.is_multiple_of(10_000) {
                self.say(&message);
            }
            self.move_to(done, total);
            self.show(message);
        }
    }

    pub fn show(&self, message: String) {
        self.0.set_message(message);
    }

    /// Moves the bar. A log, which has none, gets a line for every twentieth of the way.
    #[cfg(feature = "train")]
    pub fn advance(&self, done: usize, total: usize, message: String) {
        if self.0.is_hidden() && done.is_multiple_of(total.div_ceil(20)) {
            self.say(&message);
        }
        self.move_to(done, total);
        self.show(message);
    }

    pub fn move_to(&self, done: usize, total: usize) {
        self.0.set_length(total as u64);
        self.0.set_position(done as u64);
    }

    /// Runs `print` with the bar out of its way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }

    pub fn say(&self, message: &str) {
        // A closed standard error is no reason to stop.
        let _ = self.aside(|| writeln!(io::stderr(), "{}", printable(message)));
    }
}

/// A file's name or a cell in a message must not send escape codes to the terminal.
pub fn printable(message: &str) -> String {
    message.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

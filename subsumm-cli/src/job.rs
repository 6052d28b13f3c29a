//! Opens what the arguments name.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use subsumm::data::{self, OutputFile, Reader};
use subsumm::{Entity, KeyPoints, Summarizer};

use crate::args::{Columns, Job, Method};

impl Job {
    #[cfg_attr(not(feature = "neural"), expect(unused_variables))]
    pub fn summarizer(&self, progress: &Progress) -> Result<Box<dyn Summarizer>> {
        let key_points = self.words.map_or(Ok(KeyPoints::new()), KeyPoints::with_words)?;
        Ok(match self.method {
            #[cfg(feature = "neural")]
            Method::KeyPoints if self.neural.is_given() => {
                let message = "--model, --sampler, -k, --raw, --device and --precision need \
                               --method subsumm\n";
                return Err(
                    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).into()
                );
            }
            Method::KeyPoints => Box::new(key_points),
            #[cfg(feature = "neural")]
            Method::Subsumm => Box::new(self.neural.summarizer(key_points, self.seed, progress)?),
            #[cfg(not(feature = "neural"))]
            Method::Subsumm => anyhow::bail!("this build lacks it; build with `--features neural`"),
        })
    }

    /// Runs `write` on standard output or the output file, which must not be one of the inputs.
    pub fn write(
        &self,
        other_input: Option<&PathBuf>,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::new(out);
            write(&mut out)?;
            anyhow::Ok(out.flush()?)
        };
        let Some(path) = self.output.as_ref().filter(|path| path.as_os_str() != "-") else {
            return buffered(&mut io::stdout());
        };
        let inputs: Vec<PathBuf> = self.files.iter().chain(other_input).cloned().collect();
        let mut file = OutputFile::create(path, &inputs)?;
        buffered(&mut file)?;
        Ok(file.commit()?)
    }
}

impl Columns {
    /// The entities of all `files`, with `progress` following the bytes read.
    pub fn entities<'a>(
        &self,
        files: &'a [PathBuf],
        progress: &Progress,
    ) -> impl Iterator<Item = Result<Entity, data::Error>> + Send + use<'a> {
        let (bar, notes) = (progress.0.clone(), progress.clone());
        let reader = self.reader().on_note(move |file, note| notes.say(&format!("{file}: {note}")));
        let open = move |path: &PathBuf| {
            if path.as_os_str() == "-" {
                return reader.read("stdin", io::stdin());
            }
            if path.is_dir() {
                return reader.open(path);
            }
            let name = path.display().to_string();
            let file = std::fs::File::open(path)
                .map_err(|error| data::Problem::Io(error).in_file(&name))?;
            reader.read(&name, bar.wrap_read(file))
        };
        files.iter().map(open).flat_map(|opened| {
            let (entities, error) = match opened {
                Ok(entities) => (Some(entities), None),
                Err(error) => (None, Some(Err(error))),
            };
            entities.into_iter().flatten().chain(error)
        })
    }

    fn reader(&self) -> Reader {
        let set = |reader, name: &Option<String>, set: fn(Reader, String) -> Reader| {
            name.iter().cloned().fold(reader, set)
        };
        let reader = set(Reader::new(), &self.by, Reader::by);
        let reader = set(reader, &self.text_column, Reader::text_column);
        let reader = set(reader, &self.title_column, Reader::title_column);
        let reader = set(reader, &self.rating_column, Reader::rating_column);
        set(reader, &self.id_column, Reader::id_column)
    }
}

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

    pub fn count(&self, entities: usize) {
        self.show(format!("{entities} done"));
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
        self.0.set_length(total as u64);
        self.0.set_position(done as u64);
        self.show(message);
    }

    /// Runs `print` with the bar out of its way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }

    pub fn say(&self, message: &str) {
        // A closed standard error is no reason to stop.
        let _ = self.aside(|| writeln!(io::stderr(), "{message}"));
    }
}

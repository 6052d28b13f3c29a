//! Opens what the arguments name.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use subsumm::classify::ClassStars;
use subsumm::data::{self, DateOrder, Note, OutputFile, Reader};
use subsumm::{Entity, GraphRank, KeyPoints, Rated, Review, Summarizer, WordVectors};

use crate::args::{Columns, Dates, Format, Job, Method, Output, conflict};
use crate::progress::Progress;

#[cfg(not(feature = "neural"))]
pub const NO_NEURAL: &str = "this build has no neural models; build with `--features neural`";

impl Job {
    pub fn summarizer(&self, progress: &Progress) -> Result<Box<dyn Summarizer>> {
        self.check()?;
        let stars = self.classifier.as_deref().map(crate::classify::load).transpose()?;
        let (stars, summarizer) = (stars.map(ClassStars::new).transpose()?, self.method(progress)?);
        Ok(match stars {
            Some(stars) => Box::new(Rated::new(summarizer, stars)),
            None => summarizer,
        })
    }

    /// Refuses an option that the method would ignore.
    pub fn check(&self) -> Result<(), clap::Error> {
        let message = match self.method {
            Method::KeyPoints | Method::Subsumm if self.sentences.is_some() => {
                "--sentences needs --method wgra, lexrank or textrank"
            }
            Method::Wgra | Method::Lexrank | Method::Textrank if self.shapes_key_points() => {
                "--points, --quotes and --topics need --method key-points or subsumm"
            }
            #[cfg(feature = "neural")]
            _ if self.neural.raw && self.shapes_key_points() => {
                "--points, --quotes and --topics have no use with --raw"
            }
            method if method != Method::Wgra && self.vectors.is_some() => {
                "--vectors needs --method wgra"
            }
            method if method != Method::KeyPoints && self.multilingual => {
                "--multilingual needs --method key-points"
            }
            #[cfg(feature = "neural")]
            method if method != Method::Subsumm && self.neural.is_given() => {
                "--sampler, -k, --scorers and --raw need --method subsumm"
            }
            #[cfg(feature = "neural")]
            method
                if method != Method::Subsumm && !self.multilingual && self.neural.names_model() =>
            {
                "--model, --device and --precision need --method subsumm or --multilingual"
            }
            _ => return Ok(()),
        };
        Err(conflict(message))
    }

    fn shapes_key_points(&self) -> bool {
        self.points.is_some() || self.quotes.is_some() || !self.topics.is_empty()
    }

    pub fn key_points(&self, progress: &Progress) -> Result<KeyPoints> {
        let mut key_points = self.words.map_or(Ok(KeyPoints::new()), KeyPoints::with_words)?;
        key_points =
            self.points.map(usize::from).into_iter().try_fold(key_points, KeyPoints::points)?;
        key_points = self.quotes.into_iter().fold(key_points, KeyPoints::quotes);
        if !self.topics.is_empty() {
            key_points = key_points
                .topics(&self.topics)
                .map_err(|error| conflict(&format!("--topics: {error}")))?;
        }
        #[cfg(not(feature = "neural"))]
        anyhow::ensure!(!self.multilingual, NO_NEURAL);
        #[cfg(feature = "neural")]
        if self.multilingual {
            key_points = key_points.reader(self.neural.multilingual(progress)?);
        }
        let progress = progress.clone();
        Ok(key_points.on_progress(move |done, total| progress.reading(done, total)))
    }

    fn method(&self, progress: &Progress) -> Result<Box<dyn Summarizer>> {
        let key_points = self.key_points(progress)?;
        let graph = match (self.method, &self.vectors) {
            (Method::KeyPoints, _) => return Ok(Box::new(key_points)),
            #[cfg(feature = "neural")]
            (Method::Subsumm, _) => {
                return Ok(Box::new(self.neural.summarizer(key_points, self.seed, progress)?));
            }
            #[cfg(not(feature = "neural"))]
            (Method::Subsumm, _) => anyhow::bail!(NO_NEURAL),
            (Method::Wgra, Some(path)) => {
                let name = || path.display().to_string();
                GraphRank::wgra_with(
                    WordVectors::read(File::open(path).with_context(name)?).with_context(name)?,
                )
            }
            (Method::Wgra, None) => GraphRank::wgra(),
            (Method::Lexrank, _) => GraphRank::lexrank(),
            (Method::Textrank, _) => GraphRank::textrank(),
        };
        let graph = self.words.into_iter().try_fold(graph, GraphRank::with_words)?;
        Ok(Box::new(
            self.sentences
                .map(usize::from)
                .into_iter()
                .try_fold(graph, GraphRank::with_sentences)?,
        ))
    }

    pub fn entities(
        &self,
        progress: &Progress,
    ) -> impl Iterator<Item = Result<Entity, data::Error>> + Send + use<'_> {
        entities(self.input.columns.reader(), &self.input.files, progress)
    }

    /// Every file that the job reads.
    pub fn files(&self) -> Vec<PathBuf> {
        self.input.files.iter().chain(&self.classifier).chain(&self.vectors).cloned().collect()
    }
}

impl Output {
    pub fn format(&self) -> data::Format {
        let by_name = || Format::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        self.format.or_else(by_name).unwrap_or(Format::Text).into()
    }

    /// Runs `write` on standard output or the output file, which must not be one of `inputs`.
    pub fn write(
        &self,
        inputs: &[PathBuf],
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
        if path.extension().is_some_and(|own| {
            ["xlsx", "xls", "parquet"].iter().any(|kind| own.eq_ignore_ascii_case(kind))
        }) {
            return Err(conflict("that format is only read; spreadsheets open a .csv file").into());
        }
        let mut file = OutputFile::create(path, inputs)?;
        buffered(&mut file)?;
        Ok(file.commit()?)
    }
}

/// The entities of all `files`, with `progress` following the bytes read.
pub fn entities<'a>(
    reader: Reader,
    files: &'a [PathBuf],
    progress: &Progress,
) -> impl Iterator<Item = Result<Entity, data::Error>> + Send + use<'a> {
    read(reader, files, progress, |_| true)
}

/// A file or standard input, and its name.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read + Send>), data::Error> {
    if path.as_os_str() == "-" {
        return Ok(("stdin".to_owned(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| data::Problem::Io(error).in_file(&name))?;
    Ok((name, Box::new(file)))
}

fn read<'a>(
    reader: Reader,
    files: &'a [PathBuf],
    progress: &Progress,
    matters: fn(&Note) -> bool,
) -> impl Iterator<Item = Result<Entity, data::Error>> + Send + use<'a> {
    let (bar, notes) = (progress.clone(), progress.clone());
    let reader = reader.on_note(move |file, note| {
        if matters(&note) {
            notes.say(&format!("{file}: {note}"));
        }
    });
    let open = move |path: &PathBuf| {
        if path.is_dir() {
            return reader.open(path);
        }
        let (name, bytes) = open(path)?;
        reader.read(&name, bar.following(bytes))
    };
    files.iter().map(open).flat_map(|opened| {
        let (entities, error) = match opened {
            Ok(entities) => (Some(entities), None),
            Err(error) => (None, Some(Err(error))),
        };
        entities.into_iter().flatten().chain(error)
    })
}

/// The reviews of all `files`, whatever entities they belong to.
pub fn reviews(reader: Reader, files: &[PathBuf], progress: &Progress) -> Result<Vec<Review>> {
    let mut reviews = Vec::new();
    for entity in read(reader, files, progress, |note| !matches!(note, Note::SeveralEntities(_))) {
        reviews.extend(entity?.reviews);
    }
    Ok(reviews)
}

impl Columns {
    pub fn reader(&self) -> Reader {
        let set = |reader, name: &Option<String>, set: fn(Reader, String) -> Reader| {
            name.iter().cloned().fold(reader, set)
        };
        let reader = set(Reader::new(), &self.by, Reader::by);
        let reader = set(reader, &self.text_column, Reader::text_column);
        let reader = set(reader, &self.title_column, Reader::title_column);
        let reader = set(reader, &self.rating_column, Reader::rating_column);
        let reader = set(reader, &self.date_column, Reader::date_column);
        let reader = set(reader, &self.sheet, Reader::sheet);
        let reader = self
            .encoding
            .into_iter()
            .fold(set(reader, &self.id_column, Reader::id_column), Reader::encoding);
        let reader = self.rating_scale.clone().into_iter().fold(reader, Reader::rating_scale);
        match self.dates {
            Some(Dates::DayFirst) => reader.date_order(DateOrder::DayFirst),
            Some(Dates::MonthFirst) => reader.date_order(DateOrder::MonthFirst),
            Some(Dates::YearFirst) => reader.date_order(DateOrder::YearFirst),
            None => reader,
        }
    }

    pub fn refuse_by(&self) -> Result<(), clap::Error> {
        self.by.as_ref().map_or(Ok(()), |_| {
            Err(conflict("this command takes each text by itself, so --by has no use"))
        })
    }
}

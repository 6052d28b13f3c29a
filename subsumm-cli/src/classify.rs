//! `subsumm classify`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, Subcommand, ValueEnum};
use serde_json::json;
use subsumm::classify::{self, Classifier, Confusion, Learner, StopWords};
use subsumm::data::{Format, OutputFile, Reader, Sheet, read_text};
use subsumm::{Field, Review};

use crate::args::{Input, Output};
use crate::progress::Progress;

/// How many of each class's most telling features training shows.
const TELLING: usize = 10;
/// How much of each review a table for people shows.
const PREVIEW_CHARS: usize = 60;

#[derive(Subcommand)]
pub enum Classify {
    /// Learn the reviews' labels, and show each class's most telling words
    Train {
        /// The file to save the classifier in
        #[arg(short, long, value_name = "MODEL")]
        output: PathBuf,
        #[command(flatten)]
        lesson: Lesson,
    },
    /// Label each review
    Predict {
        /// A classifier from `subsumm classify train`
        #[arg(long, value_name = "MODEL")]
        model: PathBuf,
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        input: Input,
    },
    /// Measure accuracy on reviews that were held out of training
    CrossValidate {
        /// How many stratified folds
        #[arg(long, value_name = "N", default_value_t = 10)]
        folds: usize,
        /// The seed that deals the reviews into folds
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        lesson: Lesson,
    },
}

/// What to learn from, and how.
#[derive(Args)]
pub struct Lesson {
    /// How to learn
    #[arg(long, value_enum, default_value_t = Algorithm::Nbsvm)]
    algorithm: Algorithm,
    /// Which runs of words are features
    #[arg(long, value_enum, default_value_t = Grams::Both)]
    grams: Grams,
    /// A feature's value [default: presence for nbsvm, tf-idf for naive-bayes]
    #[arg(long, value_enum)]
    weighting: Option<Weighting>,
    /// Cut words to their Porter stems
    #[arg(long)]
    stems: bool,
    /// Leave out punctuation and these words: "english", or a file of them
    #[arg(long, value_name = "LIST")]
    stop_words: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    /// The column with the labels
    #[arg(long, value_name = "COLUMN", help_heading = "Reading")]
    label_column: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Algorithm {
    /// The more accurate, with calibrated probabilities
    Nbsvm,
    /// The faster
    NaiveBayes,
}

#[derive(Clone, Copy, ValueEnum)]
enum Grams {
    Unigrams,
    Bigrams,
    Both,
}

#[derive(Clone, Copy, ValueEnum)]
enum Weighting {
    Presence,
    Counts,
    TfIdf,
}

pub fn run(command: &Classify) -> Result<()> {
    match command {
        Classify::Train { output, lesson } => train(lesson, output),
        Classify::Predict { model, output, input } => predict(model, input, output),
        Classify::CrossValidate { folds, seed, output, lesson } => {
            output.write(&lesson.files(), |out| {
                let (learner, reviews) = (lesson.learner()?, lesson.reviews()?);
                report(out, &learner.cross_validate(&reviews, *folds, *seed)?, output.format())
            })
        }
    }
}

pub fn load(path: &Path) -> Result<Classifier> {
    let name = || path.display().to_string();
    Classifier::from_bytes(&std::fs::read(path).with_context(name)?).with_context(name)
}

fn train(lesson: &Lesson, output: &Path) -> Result<()> {
    let mut file = OutputFile::create(output, &lesson.files())?;
    let classifier = lesson.learner()?.fit(&lesson.reviews()?)?;
    file.write_all(&classifier.to_bytes())?;
    file.commit()?;
    let mut sheet = Sheet::new(["label", "most telling"]);
    for (label, features) in classifier.labels().iter().zip(classifier.telling_features(TELLING)) {
        let quoted = features.iter().map(|feature| format!("“{feature}”"));
        sheet.push([json!(label), json!(quoted.collect::<Vec<_>>().join(" "))]);
    }
    Ok(sheet.write(std::io::stdout(), Format::Text)?)
}

/// Every review keeps its place, even a blank one.
fn predict(model: &PathBuf, input: &Input, output: &Output) -> Result<()> {
    let classifier = load(model)?;
    output.write(&[&input.files[..], std::slice::from_ref(model)].concat(), |out| {
        let reviews = reviews(input, input.columns.reader())?;
        let has_ids = reviews.iter().any(|review| review.id.is_some());
        let id_column = has_ids.then_some("id");
        let mut sheet =
            Sheet::new(["label", "probability"].into_iter().chain(id_column).chain(["text"]));
        for (review, found) in reviews.iter().zip(classifier.predict_all(&reviews)) {
            let text = [Field::Text, Field::Title].map(|field| review.field(field));
            let text = text.into_iter().find(|text| !text.trim().is_empty()).unwrap_or_default();
            let text = match output.format() {
                Format::Text | Format::Markdown | Format::Html => json!(preview(text)),
                _ => json!(text),
            };
            let id = has_ids.then(|| json!(review.id));
            sheet.push(
                [json!(found.label), json!(found.probability)].into_iter().chain(id).chain([text]),
            );
        }
        Ok(sheet.write(out, output.format())?)
    })
}

fn preview(text: &str) -> String {
    let end = text.char_indices().nth(PREVIEW_CHARS);
    end.map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn report(out: &mut dyn Write, confusion: &Confusion, format: Format) -> Result<()> {
    let (labels, counts) = (confusion.labels(), confusion.counts());
    let (accuracy, precisions, recalls) =
        (confusion.accuracy(), confusion.precisions(), confusion.recalls());
    if let Format::Json | Format::JsonLines = format {
        let whole = json!({
            "reviews": confusion.reviews(), "accuracy": accuracy, "labels": labels,
            "precision": precisions, "recall": recalls, "confusion": counts,
        });
        return Ok(writeln!(out, "{whole}")?);
    }
    let taken = labels.iter().map(|label| format!("taken for {label}"));
    let mut sheet =
        Sheet::new(["label", "precision", "recall"].map(String::from).into_iter().chain(taken));
    for (class, row) in counts.iter().enumerate() {
        let shares = [json!(labels[class]), json!(precisions[class]), json!(recalls[class])];
        sheet.push(shares.into_iter().chain(row.iter().map(|count| json!(count))));
    }
    if matches!(format, Format::Text | Format::Markdown) {
        writeln!(out, "Accuracy {:.2}% on {} reviews\n", 100.0 * accuracy, confusion.reviews())?;
    }
    Ok(sheet.write(out, format)?)
}

fn reviews(input: &Input, reader: Reader) -> Result<Vec<Review>> {
    input.columns.refuse_by()?;
    crate::job::reviews(reader, &input.files, &Progress::new(&input.files)?)
}

impl Lesson {
    fn files(&self) -> Vec<PathBuf> {
        self.input.files.iter().chain(&self.stop_words).cloned().collect()
    }

    fn reviews(&self) -> Result<Vec<Review>> {
        let reader = self.input.columns.reader().labelled();
        reviews(&self.input, self.label_column.iter().fold(reader, Reader::label_column))
    }

    fn learner(&self) -> Result<Learner> {
        let mut learner = match self.algorithm {
            Algorithm::Nbsvm => Learner::default(),
            Algorithm::NaiveBayes => Learner::naive_bayes(),
        };
        let features = &mut learner.features;
        features.stems = self.stems;
        features.grams = match self.grams {
            Grams::Unigrams => classify::Grams::Unigrams,
            Grams::Bigrams => classify::Grams::Bigrams,
            Grams::Both => classify::Grams::Both,
        };
        features.weighting = match self.weighting {
            Some(Weighting::Presence) => classify::Weighting::Presence,
            Some(Weighting::Counts) => classify::Weighting::Counts,
            Some(Weighting::TfIdf) => classify::Weighting::TfIdf,
            None => features.weighting,
        };
        features.stop_words = match &self.stop_words {
            Some(name) if name.as_os_str().eq_ignore_ascii_case("english") => {
                Some(StopWords::english())
            }
            Some(path) => Some(StopWords::parse(&read_text(path)?)),
            None => None,
        };
        Ok(learner)
    }
}

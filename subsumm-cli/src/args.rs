use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use subsumm::KeyPoints;
use subsumm::data::encoding_rs::Encoding;

/// Turns customer reviews into pros, cons and a verdict, with counts and quotes.
#[derive(Parser)]
#[command(name = "subsumm", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Summarise each entity in the files
    Summarize {
        /// Succeed even if no entity has a summary, as one part of a larger job should
        #[arg(long)]
        allow_empty: bool,
        #[command(flatten)]
        job: Job,
    },
    /// Condense each Chinese complaint report to one line
    Complaints(crate::complaints::Complaints),
    /// Score summaries against the files' reference summaries and labelled topics
    Evaluate(Evaluate),
    /// Learn and predict labels, such as sentiment or topic
    #[command(subcommand)]
    Classify(crate::classify::Classify),
    /// Train the neural models
    #[cfg(feature = "train")]
    Train(crate::train::Train),
    /// Print a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Evaluate {
    /// Score these summaries, in the JSON or JSON Lines output format, instead of making new ones
    #[arg(long, value_name = "FILE", conflicts_with_all = ["method", "points", "topics", "words", "sentences", "vectors", "classifier", "multilingual"])]
    pub predictions: Option<PathBuf>,
    /// Score verdict, pros and cons as one text against the verdict references
    #[arg(long)]
    pub joined: bool,
    /// Give key points the names of each entity's labelled topics, and pair topics by name
    #[arg(long, conflicts_with_all = ["method", "topics", "classifier"])]
    pub named: bool,
    #[command(flatten)]
    pub job: Job,
}

/// What both commands need: the input, the summariser and the output.
#[derive(Args)]
pub struct Job {
    /// How to summarise
    #[arg(long, value_enum, default_value_t = Method::KeyPoints)]
    pub method: Method,
    /// Find key points in any language, with a model that is downloaded once (480 MB)
    #[arg(long)]
    pub multilingual: bool,
    /// The most pros, cons and requests [default: more for more reviews, such as 8 for 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub points: Option<u16>,
    /// The most quotes for each point, or all [default: 3]
    #[arg(long, value_name = "N|all", value_parser = quotes)]
    pub quotes: Option<usize>,
    /// Count these topics, in place of those that would be found
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    pub topics: Vec<String>,
    /// The most words in each section [default: no limit]
    #[arg(long, value_name = "N", value_parser = word_budget)]
    pub words: Option<usize>,
    /// The most sentences in each section, for wgra, lexrank and textrank [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub sentences: Option<u16>,
    /// Word vectors for wgra, in the format of word2vec or GloVe [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    pub vectors: Option<PathBuf>,
    /// Rate every review with this sentiment classifier, from `subsumm classify train`
    #[arg(long, value_name = "MODEL")]
    pub classifier: Option<PathBuf>,
    /// The seed of anything random, such as confidence intervals
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub input: Input,
    #[cfg(feature = "neural")]
    #[command(flatten)]
    pub neural: crate::neural::Neural,
}

#[derive(Args)]
pub struct Input {
    /// CSV, TSV, xlsx, Parquet, JSON, JSON Lines or plain text, also as .zst, or a folder; - is standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub columns: Columns,
}

#[derive(Args)]
pub struct Output {
    /// The form of the output [default: as the output file's name ends, or else text]
    #[arg(long, value_enum)]
    pub format: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Columns {
    /// Make one entity of each value in this column, to summarise or to train on
    #[arg(long, value_name = "COLUMN")]
    pub by: Option<String>,
    /// The column with the reviews
    #[arg(long, value_name = "COLUMN")]
    pub text_column: Option<String>,
    /// The column with the headlines
    #[arg(long, value_name = "COLUMN")]
    pub title_column: Option<String>,
    /// The column with the ratings
    #[arg(long, value_name = "COLUMN")]
    pub rating_column: Option<String>,
    /// The column with each review's id, which quotes then carry
    #[arg(long, value_name = "COLUMN")]
    pub id_column: Option<String>,
    /// The lowest and the highest rating, such as 1-10 [default: as the ratings show]
    #[arg(long, value_name = "LOW-HIGH", value_parser = scale, allow_hyphen_values = true)]
    pub rating_scale: Option<RangeInclusive<f32>>,
    /// The column with the dates
    #[arg(long, value_name = "COLUMN")]
    pub date_column: Option<String>,
    /// How to read a date such as 01/02/2024 [default: as the other dates show]
    #[arg(long, value_enum, value_name = "ORDER")]
    pub dates: Option<Dates>,
    /// The encoding of text files, such as gbk or windows-1252 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// The sheet of a workbook [default: the first with a column of reviews]
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
#[expect(clippy::enum_variant_names, reason = "they are the values of the option")]
pub enum Dates {
    DayFirst,
    MonthFirst,
    YearFirst,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Method {
    /// Topics, and the statements that most reviewers agree with, counted by meaning
    KeyPoints,
    /// A neural model writes the points, and the reviews must back each
    Subsumm,
    /// Whole sentences, ranked by how close their word vectors are to the others'
    Wgra,
    /// Whole sentences, ranked by their TF-IDF cosines
    Lexrank,
    /// Whole sentences, ranked by the words that they share
    Textrank,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    Json,
    Jsonl,
    Csv,
    Html,
}

impl From<Format> for subsumm::data::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Markdown => Self::Markdown,
            Format::Json => Self::Json,
            Format::Csv => Self::Csv,
            Format::Html => Self::Html,
            Format::Jsonl => Self::JsonLines,
        }
    }
}

/// Options that do not go together.
pub fn conflict(message: &str) -> clap::Error {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n"))
}

fn scale(text: &str) -> Result<RangeInclusive<f32>, &'static str> {
    let ends =
        text.rsplit_once('-').and_then(|(low, high)| Some((low.parse().ok()?, high.parse().ok()?)));
    ends.filter(|(low, high)| low < high)
        .map(|(low, high)| low..=high)
        .ok_or("expected a low and a high number, such as 1-10")
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("expected a name such as utf-8, utf-16le, gbk, big5 or windows-1252")
}

fn quotes(text: &str) -> Result<usize, &'static str> {
    let all = text.eq_ignore_ascii_case("all").then_some(usize::MAX);
    all.or(text.parse().ok()).ok_or("expected a number, or all")
}

fn word_budget(text: &str) -> anyhow::Result<usize> {
    let words = text.parse()?;
    KeyPoints::with_words(words)?;
    Ok(words)
}

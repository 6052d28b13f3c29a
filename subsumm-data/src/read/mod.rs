//! Bytes become text, text becomes a table, and a table becomes entities.

#[cfg(feature = "parquet")]
mod columnar;
mod columns;
mod corpus;
mod dates;
mod decode;
mod delimited;
mod envelope;
mod folder;
mod header;
mod json;
mod limits;
mod names;
mod note;
mod plain;
mod ratings;
mod records;
mod reviews;
mod table;
#[cfg(feature = "xlsx")]
mod workbook;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;
use subsumm_core::{Entity, Review};

use crate::{Error, Problem, Sheet};
pub use dates::DateOrder;
use decode::Content;
pub use decode::read_text;
pub use json::read_summaries;
pub use note::Note;
use table::Table;

type Listener = dyn Fn(&str, Note) + Send + Sync;
type Stream<'a> = Box<dyn Iterator<Item = Result<Entity, Problem>> + Send + 'a>;

/// Reads CSV, TSV, xlsx, Parquet, JSON, JSON Lines and plain text, compressed with Zstandard or not.
///
/// The format, separator and columns are found from the content. Column names match whatever
/// their letter case, spaces and underscores.
#[derive(Clone, Default)]
pub struct Reader {
    text: Option<String>,
    title: Option<String>,
    rating: Option<String>,
    scale: Option<RangeInclusive<f32>>,
    date: Option<String>,
    date_order: Option<DateOrder>,
    encoding: Option<&'static Encoding>,
    sheet: Option<String>,
    id: Option<String>,
    by: Option<String>,
    label: Option<String>,
    is_labelled: bool,
    listener: Option<Arc<Listener>>,
}

impl Reader {
    /// A reader that finds the columns by itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the column that holds the reviews.
    pub fn text_column(self, name: impl Into<String>) -> Self {
        Self { text: Some(name.into()), ..self }
    }

    /// Names the column that holds the headlines.
    pub fn title_column(self, name: impl Into<String>) -> Self {
        Self { title: Some(name.into()), ..self }
    }

    /// Names the column that holds the ratings.
    pub fn rating_column(self, name: impl Into<String>) -> Self {
        Self { rating: Some(name.into()), ..self }
    }

    /// Gives the lowest and the highest rating, for a column that does not show them.
    pub fn rating_scale(self, scale: RangeInclusive<f32>) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// Names the column that holds the dates.
    pub fn date_column(self, name: impl Into<String>) -> Self {
        Self { date: Some(name.into()), ..self }
    }

    /// Says how dates such as 01/02/2024 are read, for a file that does not show it.
    pub fn date_order(self, order: DateOrder) -> Self {
        Self { date_order: Some(order), ..self }
    }

    /// Names the encoding of text files, such as [`encoding_rs::GBK`]. A byte-order mark overrules it.
    pub fn encoding(self, encoding: &'static Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// Names the sheet of a workbook.
    pub fn sheet(self, name: impl Into<String>) -> Self {
        Self { sheet: Some(name.into()), ..self }
    }

    /// Names the column that holds each review's id.
    pub fn id_column(self, name: impl Into<String>) -> Self {
        Self { id: Some(name.into()), ..self }
    }

    /// Reads each review's label too. It is an error if a table has no column of them.
    pub fn labelled(self) -> Self {
        Self { is_labelled: true, ..self }
    }

    /// Names the column that holds the labels, and reads them.
    pub fn label_column(self, name: impl Into<String>) -> Self {
        Self { label: Some(name.into()), ..self.labelled() }
    }

    /// Makes one entity of each value in this column, in order of first appearance.
    pub fn by(self, name: impl Into<String>) -> Self {
        Self { by: Some(name.into()), ..self }
    }

    /// Calls `listener` with the file's name and each thing that was detected or ignored in it.
    pub fn on_note(self, listener: impl Fn(&str, Note) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Opens a file, a folder of JSON files such as a split of the official AmaSum download, or a
    /// folder of `.txt` files, whose subfolders name their labels.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Entities<'static>, Error> {
        let name = path.as_ref().display().to_string();
        if path.as_ref().is_dir() {
            return folder::open(self, path.as_ref());
        }
        let file = File::open(path).map_err(|error| Problem::Io(error).in_file(&name))?;
        self.read(&name, file)
    }

    /// Reads any source of bytes. `name` appears in errors, and its stem is a table's entity id.
    pub fn read<'a>(
        &self,
        name: &str,
        bytes: impl Read + Send + 'a,
    ) -> Result<Entities<'a>, Error> {
        let source = Source { name: name.to_owned(), reader: self.clone() };
        let stream = source.body(bytes).and_then(|body| match body {
            Body::Table(table) => reviews::entities(table, &source),
            Body::Entities(entities) => Ok(entities),
        });
        let stream = stream.map_err(|problem| problem.in_file(name))?;
        let file = name.to_owned();
        let stream = stream.map(move |entity| entity.map_err(|problem| problem.in_file(&file)));
        Ok(Entities { name: name.to_owned(), stream: Box::new(stream) })
    }

    /// Reads every review, and beside them all the cells of their rows, so that results can be
    /// written next to those.
    pub fn read_rows(
        &self,
        name: &str,
        bytes: impl Read + Send,
    ) -> Result<(Vec<Review>, Sheet), Error> {
        let source = Source { name: name.to_owned(), reader: self.clone() };
        let rows = source.body(bytes).and_then(|body| match body {
            Body::Table(table) => reviews::with_cells(table, &source),
            Body::Entities(entities) => {
                let (mut reviews, mut sheet) = (Vec::new(), Sheet::new(["entity", "text"]));
                for entity in entities {
                    let entity = entity?;
                    entity.reviews.iter().for_each(|review| {
                        sheet.push([&*entity.id, &*review.text].map(Into::into))
                    });
                    reviews.extend(entity.reviews);
                }
                Ok((reviews, sheet))
            }
        });
        rows.map_err(|problem| problem.in_file(name))
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { text, title, rating, date, id, by, label, .. } = self;
        let names = [
            ("text", text),
            ("title", title),
            ("rating", rating),
            ("date", date),
            ("id", id),
            ("by", by),
            ("label", label),
        ];
        f.write_str("Reader ")?;
        f.debug_map().entries(names).finish()
    }
}

/// The entities of one file, in order. They are built one at a time.
pub struct Entities<'a> {
    stream: Box<dyn Iterator<Item = Result<Entity, Error>> + Send + 'a>,
    name: String,
}

impl Entities<'_> {
    /// The file's one entity; it is an error if there are more.
    pub fn only(mut self) -> Result<Entity, Error> {
        match (self.next().transpose()?, self.next().transpose()?) {
            (Some(entity), None) => Ok(entity),
            (None, _) => Err(Problem::Empty.in_file(self.name)),
            _ => Err(Problem::SeveralEntities.in_file(self.name)),
        }
    }
}

impl Iterator for Entities<'_> {
    type Item = Result<Entity, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.stream.next()?;
        if matches!(next, Err(Error { problem: Problem::Io(_), .. })) {
            // A source that has failed may go on failing for ever.
            self.stream = Box::new(std::iter::empty());
        }
        Some(next)
    }
}

enum Body<'a> {
    Table(Table),
    Entities(Stream<'a>),
}

/// One file, and how to read it.
#[derive(Clone)]
struct Source {
    name: String,
    reader: Reader,
}

impl Source {
    fn body<'a>(&self, bytes: impl Read + Send + 'a) -> Result<Body<'a>, Problem> {
        let source = self.clone();
        let on_guess =
            move |encoding: &'static Encoding| source.note(Note::Encoding(encoding.name()));
        Ok(Body::Table(match decode::open(bytes, self.reader.encoding, on_guess)? {
            Content::Text(head, text) if json::is_json(&head) => return json::body(text, self),
            Content::Text(head, text) => delimited::table(&head, text, self)?,
            Content::Workbook(file) => cfg_select! {
                feature = "xlsx" => workbook::table(file, self)?,
                _ => return Err(Problem::NotText("a workbook, which needs the feature `xlsx`")),
            },
            Content::Parquet(file) => cfg_select! {
                feature = "parquet" => columnar::table(file, self)?,
                _ => return Err(Problem::NotText("a Parquet file, which needs the feature `parquet`")),
            },
        }))
    }

    fn table(&self, header: Vec<String>) -> Table {
        Table::new(header, self.reader.by.is_some())
    }

    fn path(&self) -> &Path {
        Path::new(self.name.strip_suffix(".zst").unwrap_or(&self.name))
    }

    fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn note(&self, note: Note) {
        if let Some(listener) = &self.reader.listener {
            listener(&self.name, note);
        }
    }
}

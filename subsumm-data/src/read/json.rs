//! JSON and JSON Lines, of entities or of single reviews.

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Map, Value};
use subsumm_core::{Entity, Perspective, Rating, References, Summary};

use super::columns::Columns;
use super::decode::{self, Text};
use super::names::key;
use super::records::{Record, Records};
use super::table::{Row, Table, check_reviews};
use super::{Body, Reader, Source, envelope, folder, limits, reviews};
use crate::{Error, Problem};

const REVIEWS: [&str; 2] = ["reviews", "customerreviews"];

/// JSON under a comment or a code fence counts, so that it is refused and not read as prose.
pub(super) fn is_json(head: &str) -> bool {
    let is_preamble = |line: &&str| line.trim().is_empty() || line.starts_with(['#', '/', '`']);
    let lines = head.lines().skip_while(is_preamble);
    let mut chars = lines.flat_map(str::chars).filter(|c| !c.is_whitespace());
    matches!(
        (chars.next(), chars.next()),
        (Some('{'), Some('"' | '}' | '\'')) | (Some('['), Some('{' | '"' | '[' | ']'))
    )
}

pub(super) fn body<'a>(text: Text<'a>, source: &Source) -> Result<Body<'a>, Problem> {
    let mut records = Records::new(text).peekable();
    let mut first = records.next().transpose()?;
    let has = |test: fn(&str, &Value) -> bool| {
        let fields = first.as_ref().and_then(|first| first.1.as_object());
        fields.is_some_and(|fields| fields.iter().any(|(name, value)| test(&key(name), value)))
    };
    let is_entity =
        has(|key, value| REVIEWS.contains(&key) && (value.is_array() || value.is_null()));
    let is_named = has(|key, _| {
        ["id", "name", "references", "websitesummaries", "productmeta"].contains(&key)
    });
    // An API's answer may have "reviews" too, on any scale and of any products.
    if let Some((line, only)) = first.as_mut()
        && (!is_entity || !is_named || source.reader.by.is_some())
        && records.peek().is_none()
        && let Some(rows) = envelope::rows(only)
    {
        return Ok(Body::Table(table(rows.into_iter().map(|row| Ok((*line, row))), source)?));
    }
    let (line, records) =
        (first.as_ref().map_or(1, |first| first.0), first.map(Ok).into_iter().chain(records));
    if !is_entity {
        return Ok(Body::Table(table(records, source)?));
    }
    if source.reader.by.is_some() {
        let cause =
            "expected rows to group by a column, found reviews already grouped into entities";
        return Err(Problem::Malformed { line, cause: cause.to_owned() });
    }
    let source = source.clone();
    Ok(Body::Entities(Box::new(
        records.zip(0..).map(move |(record, position)| entity(record?, position, &source)),
    )))
}

/// Reads summaries by entity id, from a file in the JSON or JSON Lines output format.
pub fn read_summaries(path: impl AsRef<Path>) -> Result<HashMap<String, Summary>, Error> {
    #[derive(Deserialize)]
    struct Line {
        id: Value,
        #[serde(flatten)]
        summary: Summary,
    }
    let read = || -> Result<_, Problem> {
        let mut summaries = HashMap::new();
        for record in Records::new(decode::open_text(path.as_ref())?) {
            let (line, value) = record?;
            if Perspective::ALL.iter().all(|section| value.get(section.to_string()).is_none()) {
                let cause =
                    r#"expected "pros", "cons" or "verdict", found none of them"#.to_owned();
                return Err(Problem::Malformed { line, cause });
            }
            let Line { id, summary } = parse(line, value)?;
            if summaries.insert(cell(id), summary).is_some() {
                let cause = "expected each id once, found this one again".to_owned();
                return Err(Problem::Malformed { line, cause });
            }
        }
        Ok(summaries)
    };
    read().map_err(|problem| problem.in_file(path.as_ref().display()))
}

fn parse<T: for<'de> Deserialize<'de>>(line: usize, value: Value) -> Result<T, Problem> {
    T::deserialize(value).map_err(|error| Problem::Malformed { line, cause: error.to_string() })
}

fn entity((line, value): Record, position: usize, source: &Source) -> Result<Entity, Problem> {
    let mut entity = Entity::default();
    let mut rows = None;
    for (name, value) in parse::<Map<String, Value>>(line, value)? {
        match (&*key(&name), value) {
            (key, Value::Null) if REVIEWS.contains(&key) => rows = Some(Vec::new()),
            (_, Value::Null) => {}
            ("id", id) => entity.id = cell(id),
            ("name", name) => entity.name = Some(cell(name)).filter(|name| !name.is_empty()),
            ("references", references) => {
                entity.references = parse::<References>(line, references)?
            }
            // Other exports have "topics" too, such as a list of tags.
            ("topics", topics) => entity.topics = parse(line, topics).unwrap_or_default(),
            ("websitesummaries", summaries) => {
                entity.references = folder::references(&parse::<Vec<_>>(line, summaries)?)
            }
            ("productmeta", meta) => entity.name = meta["title"].as_str().map(str::to_owned),
            (key, Value::Array(reviews)) if REVIEWS.contains(&key) => rows = Some(reviews),
            _ => {}
        }
    }
    let cause = || "expected an entity with a list of \"reviews\", found none".to_owned();
    let rows = rows.ok_or_else(|| Problem::Malformed { line, cause: cause() })?;
    check_reviews(rows.len())?;
    let mut table = table(rows.into_iter().map(|row| Ok((line, row))), source)?;
    table.flush()?;
    // One entity's reviews may all lack a key that the others have.
    let Reader { text, title, rating, date, id, label, .. } = &source.reader;
    for name in [text, title, rating, date, id, label]
        .into_iter()
        .flatten()
        .map(String::as_str)
        .chain(["text"])
    {
        if table.header.iter().all(|own| key(own) != key(name)) {
            table.header.push(name.to_owned());
        }
    }
    let mut columns = Columns::find(&table, &source.reader)?;
    columns.settle(&table, &source.reader)?;
    // The format fixes the scale of "rating". A few reviews could not tell it, unless they are above.
    if let Some((column, scale)) = columns.rating.as_mut().filter(|_| source.reader.scale.is_none())
        && *scale.end() < 5.0
        && key(&table.header[*column]) == "rating"
    {
        *scale = Rating::STARS;
    }
    let gaps;
    (entity.reviews, gaps) = reviews::read(&table, &columns)?;
    gaps.report(source, false);
    if entity.id.is_empty() {
        entity.id = if position == 0 {
            source.stem()
        } else {
            format!("{}-{}", source.stem(), position + 1)
        };
    }
    Ok(entity)
}

/// A table with a column for each key. A bare string is a review's text.
fn table(
    records: impl Iterator<Item = Result<Record, Problem>>,
    source: &Source,
) -> Result<Table, Problem> {
    let mut header = IndexSet::new();
    let mut table = source.table(Vec::new());
    for record in records {
        let (line, value) = record?;
        let mut cells = vec![String::new(); header.len()];
        let mut set = |name: String, value| {
            // Keys that are data, such as user ids, would make every row as wide as the file is long.
            if header.len() >= limits::COLUMNS / 10 && name.contains('.') && !header.contains(&name)
            {
                return;
            }
            let column = header.insert_full(name).0;
            cells.resize(header.len(), String::new());
            cells[column] = cell(value);
        };
        match value {
            Value::Object(fields) => flatten("", fields, &mut set),
            Value::String(_) | Value::Null => set("text".to_owned(), value),
            other => {
                let found: String = other.to_string().chars().take(40).collect();
                let cause = format!("expected a review as an object or a string, found {found}");
                return Err(Problem::Malformed { line, cause });
            }
        }
        limits::check(header.len(), limits::COLUMNS, "different keys", Some(line))?;
        table.push(Row::new(line, cells))?;
    }
    table.header = header.into_iter().collect();
    Ok(table)
}

/// Nested keys are joined with dots: "review.text".
fn flatten(prefix: &str, fields: Map<String, Value>, set: &mut impl FnMut(String, Value)) {
    for (mut name, value) in fields {
        name.insert_str(0, prefix);
        match value {
            Value::Object(inner) => flatten(&format!("{name}."), inner, set),
            value => set(name, value),
        }
    }
}

fn cell(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

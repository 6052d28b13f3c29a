//! Which column holds what.

use super::Reader;
use super::ratings::{self, Scale};
use super::table::Table;
use crate::Problem;

/// The rows whose content decides what a column is.
const SAMPLE: usize = 1000;

const TEXT: &[&str] =
    &["text", "body", "content", "comment", "comments", "feedback", "review", "reviews"];
const TITLE: &[&str] = &["title", "headline", "header", "heading", "subject", "summary"];
const RATING: &[&str] = &["overall", "rating", "ratings", "stars", "star", "score"];
const LABEL: &[&str] = &["class", "sentiment", "polarity", "category", "target", "topic"];

pub(super) struct Columns {
    pub text: usize,
    pub title: Option<usize>,
    pub rating: Option<(usize, Scale)>,
    pub id: Option<usize>,
    pub label: Option<usize>,
}

impl Columns {
    pub fn find(table: &Table, reader: &Reader) -> Result<Self, Problem> {
        let chosen =
            |name: &Option<String>| name.as_deref().map(|name| named(table, name)).transpose();
        let first = |names: &[&str]| {
            names.iter().find_map(|name| table.header.iter().position(|own| key(own) == *name))
        };
        let text = chosen(&reader.text)?.map_or_else(|| text(table), Ok)?;
        let title = chosen(&reader.title)?.or_else(|| {
            let is_title = |&column: &usize| column != text && is_title(&table.header[column]);
            (0..table.header.len()).rfind(is_title)
        });
        let rating = match chosen(&reader.rating)? {
            Some(column) => Some((column, required_scale(table, column)?)),
            None => rating(table)?,
        };
        let id = chosen(&reader.id)?.or_else(|| first(&["reviewid", "id"]));
        let label = match chosen(&reader.label)? {
            None if reader.is_labelled => Some(label(table, text, rating.as_ref())?),
            label => label,
        };
        // A classifier must not be shown its answer.
        let title = title.filter(|&title| Some(title) != label);
        Ok(Self { text, title, rating, id, label })
    }
}

/// The column with this name, exactly or else in another spelling.
pub(super) fn named(table: &Table, name: &str) -> Result<usize, Problem> {
    let find = |is_same: &dyn Fn(&str) -> bool| table.header.iter().position(|own| is_same(own));
    find(&|own| own == name).or_else(|| find(&|own| key(own) == key(name))).ok_or_else(|| {
        Problem::UnknownColumn { name: name.to_owned(), columns: table.header.clone() }
    })
}

/// A name without its case, spaces and punctuation.
pub(super) fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a cell could be the header of the reviews.
pub(super) fn is_text_name(cell: &str, reader: &Reader) -> bool {
    match &reader.text {
        Some(name) => key(name) == key(cell),
        // "Review text" and "verified_reviews", but not "No comment".
        None => {
            let words: Vec<String> = cell.split_whitespace().map(key).collect();
            let is_qualifier = |word: &String| {
                matches!(&**word, "review" | "customer" | "user" | "product" | "verified" | "full")
            };
            words.iter().rev().skip(1).all(is_qualifier)
                && !cell.ends_with(['.', '!'])
                && ends_in(cell, TEXT)
        }
    }
}

fn ends_in(name: &str, endings: &[&str]) -> bool {
    let name = key(name);
    endings.iter().any(|ending| name.ends_with(ending))
}

/// "Title" and "Review title", but not "Product title".
fn is_title(name: &str) -> bool {
    TITLE.contains(&key(name).trim_start_matches("reviews").trim_start_matches("review"))
}

/// The column with by far the longest texts, among those that are named like reviews if any are.
fn text(table: &Table) -> Result<usize, Problem> {
    let is_review = |&column: &usize| {
        let name = key(&table.header[column]);
        ends_in(&name, TEXT)
            && !["reply", "response", "answer"].iter().any(|word| name.contains(word))
    };
    let length = |column: usize| -> usize {
        let texts = table.values(column).take(SAMPLE).filter(|cell| !ratings::is_number(cell));
        texts.filter(|cell| !cell.starts_with("http")).map(str::len).sum()
    };
    let all = 0..table.header.len();
    let mut candidates: Vec<usize> = all.clone().filter(is_review).collect();
    let is_numeric = |column| ratings::scale(table.values(column).take(SAMPLE)).is_some();
    candidates.retain(|&column| !is_numeric(column));
    if candidates.is_empty() {
        candidates = all.clone().filter(|&column| length(column) > 0).collect();
    }
    if candidates.len() > 1 {
        let longest = candidates.iter().map(|&column| length(column)).max().unwrap_or(0);
        candidates.retain(|&column| length(column) * 2 >= longest);
    }
    match candidates[..] {
        [only] => Ok(only),
        [] => Err(unclear(table, "text", all)),
        _ => Err(unclear(table, "text", candidates)),
    }
}

/// The one column of ratings that is most plainly named as such.
fn rating(table: &Table) -> Result<Option<(usize, Scale)>, Problem> {
    let plainness = |name: &str| {
        let name = key(name);
        let name = name.trim_start_matches("reviews").trim_start_matches("review");
        let is_other = ["count", "total", "num", "average", "avg", "helpful", "date", "sentiment"]
            .iter()
            .any(|word| name.contains(word));
        match RATING.iter().position(|word| name.contains(word)) {
            _ if is_other => None,
            Some(0) => Some(3),
            Some(_) if name == "score" => Some(1),
            Some(_) if RATING.contains(&name) || name == "starrating" => Some(2),
            Some(_) if !name.contains("score") && !name.contains("start") => Some(0),
            _ => name.is_empty().then_some(0),
        }
    };
    let mut candidates: Vec<(u8, usize, Scale)> = (table.header.iter().enumerate())
        .filter_map(|(column, name)| {
            Some((plainness(name)?, column, ratings::scale(table.values(column))?))
        })
        .collect();
    let plainest = candidates.iter().map(|candidate| candidate.0).max();
    candidates.retain(|candidate| Some(candidate.0) == plainest);
    if candidates.len() > 1 {
        return Err(unclear(table, "rating", candidates.iter().map(|candidate| candidate.1)));
    }
    Ok(candidates.pop().map(|(_, column, scale)| (column, scale)))
}

/// The column named "label", else one named like it, else the ratings, else the only other one.
fn label(table: &Table, text: usize, rating: Option<&(usize, Scale)>) -> Result<usize, Problem> {
    let others = || (0..table.header.len()).filter(|&column| column != text);
    let name = |column: usize| key(&table.header[column]);
    let choices: [Vec<usize>; 4] = [
        others().filter(|&column| ends_in(&name(column), &["label", "labels"])).collect(),
        others().filter(|&column| LABEL.contains(&&*name(column))).collect(),
        rating.iter().map(|rating| rating.0).collect(),
        others().collect(),
    ];
    match choices.into_iter().find(|columns| !columns.is_empty()).as_deref() {
        Some(&[only]) => Ok(only),
        Some(several) => Err(unclear(table, "label", several.iter().copied())),
        None => Err(Problem::NoLabels),
    }
}

fn required_scale(table: &Table, column: usize) -> Result<Scale, Problem> {
    match (ratings::scale(table.values(column)), table.values(column).next()) {
        (Some(scale), _) => Ok(scale),
        (None, None) => Ok(subsumm_core::Rating::STARS),
        (None, Some(found)) => Err(Problem::NotRatings {
            column: table.header[column].clone(),
            found: found.chars().take(40).collect(),
        }),
    }
}

fn unclear(table: &Table, role: &'static str, columns: impl IntoIterator<Item = usize>) -> Problem {
    let candidates = columns.into_iter().map(|column| table.header[column].clone()).collect();
    Problem::UnclearColumn { role, candidates }
}

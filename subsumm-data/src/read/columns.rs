//! Which column holds what.

use std::collections::{BTreeMap, HashSet};

use super::Reader;
use super::dates::{self, DateOrder};
use super::names::{self, key};
use super::ratings::{self, Scale};
use super::table::Table;
use crate::Problem;

/// A column of ratings has few distinct cells, unless they are fractions, which need no more.
const MOST_DISTINCT: usize = 10_000;

pub(super) struct Columns {
    pub text: usize,
    /// Further columns, whose text is put after that one's.
    pub more_text: Vec<usize>,
    pub title: Option<usize>,
    pub rating: Option<(usize, Scale)>,
    pub date: Option<(usize, DateOrder)>,
    pub id: Option<usize>,
    pub label: Option<usize>,
}

impl Columns {
    /// Goes by the names, and by a sample of the rows.
    pub fn find(table: &Table, reader: &Reader) -> Result<Self, Problem> {
        let chosen =
            |name: &Option<String>| name.as_deref().map(|name| named(table, name)).transpose();
        let keys: Vec<String> = table.header.iter().map(|name| key(name)).collect();
        let mut more_text =
            chosen(&reader.text)?.map_or_else(|| texts(table), |text| Ok(vec![text]))?;
        let text = more_text.remove(0);
        let title = chosen(&reader.title)?.or_else(|| {
            (0..keys.len())
                .rfind(|&column| column != text && names::is_title(&table.header[column]))
        });
        let rating = match chosen(&reader.rating)? {
            Some(column) => Some((
                column,
                required(table, column, ratings::scale, "ratings")?
                    .unwrap_or(subsumm_core::Rating::STARS),
            )),
            None => rating(table, text)?,
        };
        let date = match chosen(&reader.date)? {
            Some(column) => required(
                table,
                column,
                |cells| dates::are_dates(cells, true).then_some(column),
                "dates",
            )?,
            None => date(table, [Some(text), title, rating.as_ref().map(|own| own.0)]),
        };
        let id = chosen(&reader.id)?.or_else(|| {
            names::words(names::ID).find_map(|name| keys.iter().position(|own| own == name))
        });
        let label = match chosen(&reader.label)? {
            None if reader.is_labelled => Some(label(table, text, rating.as_ref())?),
            label => label,
        };
        // A classifier must not be shown its answer.
        let title = title.filter(|&title| Some(title) != label);
        let date = date.map(|column| (column, reader.date_order.unwrap_or(DateOrder::DayFirst)));
        Ok(Self { text, more_text, title, rating, date, id, label })
    }

    /// Takes the scale and the order of day and month from every row, as one cell can decide them.
    /// Gives the column of dates that it dropped, if their order stays unclear.
    pub fn settle(&mut self, table: &Table, reader: &Reader) -> Result<Option<usize>, Problem> {
        let (mut ratings, mut clues) = (BTreeMap::<String, usize>::new(), dates::Clues::default());
        let unordered = self.date.filter(|_| reader.date_order.is_none());
        for row in table.rows().take(if self.rating.is_some() || unordered.is_some() {
            usize::MAX
        } else {
            0
        }) {
            let row = row?;
            let cell = self.rating.as_ref().map_or("", |(column, _)| row.cell(*column).trim());
            if let Some(count) = ratings.get_mut(cell) {
                *count += 1;
            } else if !cell.is_empty() && ratings.len() < MOST_DISTINCT {
                ratings.insert(cell.to_owned(), 1);
            }
            unordered.inspect(|(column, _)| clues.add(row.cell(*column)));
        }
        if let Some((_, scale)) = &mut self.rating
            && let Some(whole) =
                ratings::scale(&mut ratings.iter().map(|(cell, count)| (&**cell, *count)))
        {
            *scale = if *scale == (0.0..=1.0)
                && ratings.keys().all(|cell| ratings::is_yes_or_no(cell))
            {
                0.0..=1.0
            } else {
                whole
            };
        }
        if let (Some((_, scale)), Some(given)) = (&mut self.rating, &reader.scale) {
            *scale = given.clone();
        }
        let Some((column, _)) = unordered else { return Ok(None) };
        self.date = clues.order().map(|order| (column, order));
        Ok(self.date.is_none().then_some(column))
    }
}

/// The column with this name, exactly or else in another spelling.
pub(super) fn named(table: &Table, name: &str) -> Result<usize, Problem> {
    let find = |is_same: &dyn Fn(&str) -> bool| table.header.iter().position(|own| is_same(own));
    find(&|own| own == name).or_else(|| find(&|own| key(own) == key(name))).ok_or_else(|| {
        Problem::UnknownColumn { name: name.to_owned(), columns: table.header.clone() }
    })
}

/// Whether a cell could be the header of the reviews.
pub(super) fn is_text_name(cell: &str, reader: &Reader) -> bool {
    reader.text.as_ref().map_or_else(|| names::is_text_header(cell), |name| key(name) == key(cell))
}

/// A column that seems to say which of several products each review is of.
pub(super) fn of_entities(table: &Table, columns: &Columns) -> Option<usize> {
    (0..table.header.len()).find(|&column| {
        let distinct = || table.values(column).collect::<HashSet<_>>().len();
        column != columns.text
            && names::is_entity(&table.header[column])
            && (2..table.values(column).count()).contains(&distinct())
    })
}

/// A sample of a column's cells, each of which counts once.
pub(super) type Cells<'a, 'b> = &'a mut dyn Iterator<Item = (&'b str, usize)>;

fn sampled<T>(table: &Table, column: usize, read: impl FnOnce(Cells<'_, '_>) -> T) -> T {
    read(&mut table.values(column).map(|cell| (cell, 1)))
}

/// The one column of reviews or, where they come in halves, those and any general comment.
fn texts(table: &Table) -> Result<Vec<usize>, Problem> {
    let has_words = |&column: &usize| {
        !table.values(column).all(|cell| ratings::is_yes_or_no(cell) || ratings::is_number(cell))
    };
    let named = |is_named: fn(&str) -> bool| {
        (0..table.header.len())
            .filter(move |&column| is_named(&table.header[column]))
            .filter(has_words)
    };
    if named(names::is_half).count() < 2 {
        return Ok(vec![text(table)?]);
    }
    Ok(named(|name| names::is_half(name) || names::is_text_header(name)).collect())
}

/// The column with by far the longest texts, among those that are named like reviews if any are.
fn text(table: &Table) -> Result<usize, Problem> {
    let length = |column: usize| -> usize {
        let texts = table
            .values(column)
            .filter(|cell| !cell.starts_with("http") && !ratings::is_number(cell));
        texts.map(str::len).sum()
    };
    let all = 0..table.header.len();
    let is_numeric = |column| {
        table.values(column).take(50).filter(|cell| ratings::is_number(cell)).count() * 2
            > table.values(column).take(50).count()
    };
    let mut candidates: Vec<usize> = all
        .clone()
        .filter(|&column| names::is_text(&table.header[column]) && !is_numeric(column))
        .collect();
    if candidates.is_empty() {
        candidates = all
            .clone()
            .filter(|&column| {
                length(column) > 0
                    && !sampled(table, column, |cells| dates::are_dates(cells, false))
            })
            .collect();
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

/// The one column of ratings that is most plainly named as such, or else that looks like them.
fn rating(table: &Table, text: usize) -> Result<Option<(usize, Scale)>, Problem> {
    let others = || (0..table.header.len()).filter(|&column| column != text);
    let scaled = |column| Some((column, sampled(table, column, ratings::scale)?));
    let mut named: Vec<(u8, (usize, Scale))> = others()
        .filter_map(|column| {
            Some((names::rating_plainness(&table.header[column])?, scaled(column)?))
        })
        .collect();
    let plainest = named.iter().map(|candidate| candidate.0).max();
    named.retain(|candidate| Some(candidate.0) == plainest);
    if named.len() > 1 {
        return Err(unclear(table, "rating", named.iter().map(|candidate| candidate.1.0)));
    }
    // Where the reviews' own column has a name that is known, so would that of the ratings.
    let is_foreign = !names::is_text(&table.header[text]) && !names::is_half(&table.header[text]);
    let tests: [&dyn Fn(usize) -> bool; 3] = [
        &|column| {
            table.values(column).next().is_some() && table.values(column).all(ratings::has_stars)
        },
        &|column| is_foreign && ratings::look_like_stars(table.values(column)),
        &|column| {
            names::is_verdict(&table.header[column]) && table.values(column).all(ratings::is_answer)
        },
    ];
    let guessed = || {
        let found = tests
            .iter()
            .map(|test| others().filter(|&column| test(column)).collect::<Vec<_>>())
            .find(|found| !found.is_empty())?;
        let [only] = found[..] else { return None };
        scaled(only).map(|(column, scale)| {
            (column, if table.values(only).all(ratings::is_yes_or_no) { 0.0..=1.0 } else { scale })
        })
    };
    Ok(named.pop().map(|candidate| candidate.1).or_else(guessed))
}

/// The first of the most plainly named columns of dates.
fn date(table: &Table, taken: [Option<usize>; 3]) -> Option<usize> {
    let free = (0..table.header.len()).rev().filter(|&column| !taken.contains(&Some(column)));
    let named =
        free.filter_map(|column| Some((names::date_plainness(&table.header[column])?, column)));
    let dated = named.filter(|&(plainness, column)| {
        sampled(table, column, |cells| dates::are_dates(cells, plainness > 0))
    });
    dated.max_by_key(|own| own.0).map(|own| own.1)
}

/// The column named "label", else one named like it, else the ratings, else the only other one.
fn label(table: &Table, text: usize, rating: Option<&(usize, Scale)>) -> Result<usize, Problem> {
    let others = || (0..table.header.len()).filter(|&column| column != text);
    let name = |column: usize| key(&table.header[column]);
    let choices: [Vec<usize>; 4] = [
        others().filter(|&column| name(column).trim_end_matches('s').ends_with("label")).collect(),
        others()
            .filter(|&column| names::words(names::LABEL).any(|word| word == name(column)))
            .collect(),
        rating.iter().map(|rating| rating.0).collect(),
        others().collect(),
    ];
    match choices.into_iter().find(|columns| !columns.is_empty()).as_deref() {
        Some(&[only]) => Ok(only),
        Some(several) => Err(unclear(table, "label", several.iter().copied())),
        None => Err(Problem::NoLabels),
    }
}

/// What `read` makes of a column that the caller named, or `None` if it is blank.
fn required<T>(
    table: &Table,
    column: usize,
    read: impl FnOnce(Cells<'_, '_>) -> Option<T>,
    expected: &'static str,
) -> Result<Option<T>, Problem> {
    match (sampled(table, column, read), table.values(column).next()) {
        (None, Some(found)) => Err(Problem::WrongColumn {
            expected,
            column: table.header[column].clone(),
            found: found.chars().take(40).collect(),
        }),
        (read, _) => Ok(read),
    }
}

fn unclear(table: &Table, role: &'static str, columns: impl IntoIterator<Item = usize>) -> Problem {
    let candidates = columns.into_iter().map(|column| table.header[column].clone()).collect();
    Problem::UnclearColumn { role, candidates }
}

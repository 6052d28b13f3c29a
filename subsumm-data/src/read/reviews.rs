//! The reviews in a table.

use indexmap::IndexMap;
use subsumm_core::{Entity, Review};

use super::columns::{self, Columns};
use super::table::{Row, Table, check_reviews};
use super::{Note, Source, Stream, dates, limits, ratings};
use crate::{Problem, Sheet};

/// The whole table as one entity, or as one for each group, of which only one is built at a time.
pub(super) fn entities(mut table: Table, source: &Source) -> Result<Stream<'static>, Problem> {
    let columns = columns_of(&mut table, source)?;
    let Some(by) = &source.reader.by else {
        if let Some(column) = columns::of_entities(&table, &columns)
            .filter(|_| source.reader.label.is_none() && !source.reader.is_labelled)
        {
            source.note(Note::SeveralEntities(table.header[column].clone()));
        }
        return Ok(Box::new(
            [Ok(Entity::new(source.stem(), all(&table, &columns, source)?))].into_iter(),
        ));
    };
    let (by, mut groups, mut gaps) =
        (columns::named(&table, by)?, IndexMap::<Box<str>, Vec<usize>>::new(), Gaps::default());
    for (at, row) in table.rows().enumerate() {
        let row = row?;
        let id = row.cell(by).trim();
        let group =
            groups.get_index_of(id).unwrap_or_else(|| groups.insert_full(id.into(), Vec::new()).0);
        groups[group].push(at);
        check_reviews(groups[group].len())?;
        gaps.add(&row, &review(&row, &columns)?, &columns);
    }
    gaps.report(source, true);
    Ok(Box::new(groups.into_iter().map(move |(id, rows)| {
        let reviews = rows.into_iter().map(|at| review(&*table.row(at)?, &columns));
        Ok(Entity::new(id, reviews.collect::<Result<_, _>>()?))
    })))
}

/// The reviews, and beside them all that their rows hold.
pub(super) fn with_cells(
    mut table: Table,
    source: &Source,
) -> Result<(Vec<Review>, Sheet), Problem> {
    let (columns, mut sheet) = (columns_of(&mut table, source)?, Sheet::new(&table.header));
    for row in table.rows() {
        sheet.push(row?.cells().map(Into::into));
    }
    Ok((all(&table, &columns, source)?, sheet))
}

fn columns_of(table: &mut Table, source: &Source) -> Result<Columns, Problem> {
    if table.len() == 0 {
        return Err(Problem::Empty);
    }
    table.flush()?;
    let mut columns = Columns::find(table, &source.reader)?;
    let unclear_dates = columns.settle(table, &source.reader)?;
    let name = |column: usize| table.header[column].clone();
    if table.header.len() > 1 {
        source.note(Note::Columns {
            text: [columns.text]
                .iter()
                .chain(&columns.more_text)
                .map(|&column| name(column))
                .collect::<Vec<_>>()
                .join(" + "),
            title: columns.title.map(name),
            rating: columns.rating.clone().map(|(column, scale)| (name(column), scale)),
            date: columns.date.map(|(column, _)| name(column)),
        });
    }
    unclear_dates.inspect(|&column| source.note(Note::UnclearDates(name(column))));
    columns.label.inspect(|&column| source.note(Note::Labels(name(column))));
    Ok(columns)
}

fn all(table: &Table, columns: &Columns, source: &Source) -> Result<Vec<Review>, Problem> {
    let (reviews, gaps) = read(table, columns)?;
    gaps.report(source, true);
    Ok(reviews)
}

pub(super) fn read(table: &Table, columns: &Columns) -> Result<(Vec<Review>, Gaps), Problem> {
    let (mut reviews, mut gaps) = (Vec::with_capacity(table.len()), Gaps::default());
    for row in table.rows() {
        let row = row?;
        let review = review(&row, columns)?;
        gaps.add(&row, &review, columns);
        reviews.push(review);
    }
    Ok((reviews, gaps))
}

fn review(row: &Row, columns: &Columns) -> Result<Review, Problem> {
    let filled = |column| Some(row.cell(column)).filter(|cell| !cell.trim().is_empty());
    let (mut text, title) = (row.cell(columns.text).to_owned(), columns.title.and_then(filled));
    for more in columns.more_text.iter().copied().filter_map(filled) {
        text.extend(["\n", more].into_iter().skip(usize::from(text.is_empty())));
    }
    limits::check(
        text.len() + title.map_or(0, str::len),
        limits::REVIEW_BYTES,
        "bytes in a review",
        Some(row.line),
    )?;
    let mut review = Review::new(text);
    review.title = title.map(str::to_owned);
    review.id = columns.id.and_then(filled).map(|id| id.trim().to_owned());
    review.rating =
        columns.rating.as_ref().and_then(|(column, scale)| ratings::read(filled(*column)?, scale));
    review.date = columns.date.and_then(|(column, order)| dates::read(filled(column)?, order));
    // "5 stars" and "5" are one class.
    let is_rating = columns.rating.as_ref().is_some_and(|rating| Some(rating.0) == columns.label);
    review.label = columns.label.and_then(filled).map(str::trim).and_then(|label| {
        match ratings::number(label) {
            Some(value) if is_rating => Some(value.to_string()),
            _ => (!is_rating || review.rating.is_some()).then(|| label.to_owned()),
        }
    });
    Ok(review)
}

/// The lines on which something is missing.
#[derive(Default)]
pub(super) struct Gaps {
    texts: Vec<usize>,
    ratings: Vec<usize>,
    dates: Vec<usize>,
    labels: Vec<usize>,
    characters: Vec<usize>,
}

impl Gaps {
    fn add(&mut self, row: &Row, review: &Review, columns: &Columns) {
        let is_lost = |column: Option<usize>, is_none: bool| {
            is_none && column.is_some_and(|column| !row.cell(column).trim().is_empty())
        };
        let is_blank = review.title.is_none() && review.text.trim().is_empty();
        for (lines, holds) in [
            (&mut self.texts, is_blank && columns.label.is_none()),
            (
                &mut self.ratings,
                is_lost(columns.rating.as_ref().map(|own| own.0), review.rating.is_none()),
            ),
            (&mut self.dates, is_lost(columns.date.map(|own| own.0), review.date.is_none())),
            (&mut self.characters, review.text.contains(char::REPLACEMENT_CHARACTER)),
            (&mut self.labels, columns.label.is_some() && (is_blank || review.label.is_none())),
        ] {
            lines.extend(Some(row.line).filter(|line| holds && lines.last() != Some(line)));
        }
    }

    /// The reviews of an entity share its line, so their own count says more than `with_texts`.
    pub fn report(self, source: &Source, with_texts: bool) {
        let texts = if with_texts { self.texts } else { Vec::new() };
        let kinds: [fn(Vec<usize>) -> Note; 5] = [
            Note::Blank,
            Note::UnreadableRatings,
            Note::UnreadableDates,
            Note::Unlabelled,
            Note::Garbled,
        ];
        for (kind, lines) in
            kinds.into_iter().zip([texts, self.ratings, self.dates, self.labels, self.characters])
        {
            if !lines.is_empty() {
                source.note(kind(lines));
            }
        }
    }
}

//! Rows of any format, and the reviews in them.

use csv::StringRecord;
use indexmap::IndexMap;
use subsumm_core::{Entity, Review};

use super::columns::Columns;
use super::{Note, Source, ratings};
use crate::Problem;

#[derive(Default)]
pub(super) struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub line: usize,
    pub cells: StringRecord,
}

impl Row {
    /// A short row is blank in its last columns.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }
}

impl Table {
    /// The cells of a column that are not blank, trimmed.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cell(column).trim()).filter(|cell| !cell.is_empty())
    }

    /// The whole table as one entity, or as one for each group.
    pub fn entities(&self, source: &Source) -> Result<Vec<Entity>, Problem> {
        if self.rows.is_empty() {
            return Err(Problem::Empty);
        }
        let columns = Columns::find(self, &source.reader)?;
        let name = |column: usize| self.header[column].clone();
        if self.header.len() > 1 {
            source.note(Note::Columns {
                text: name(columns.text),
                title: columns.title.map(name),
                rating: columns.rating.clone().map(|(column, scale)| (name(column), scale)),
            });
        }
        columns.label.inspect(|&column| source.note(Note::Labels(name(column))));
        let reviews = self.reviews(&columns, source);
        let Some(by) = &source.reader.by else {
            return Ok(vec![Entity::new(source.stem(), reviews)]);
        };
        let by = super::columns::named(self, by)?;
        let mut groups: IndexMap<&str, Vec<Review>> = IndexMap::new();
        for (row, review) in self.rows.iter().zip(reviews) {
            groups.entry(row.cell(by).trim()).or_default().push(review);
        }
        Ok(groups.into_iter().map(|(id, reviews)| Entity::new(id, reviews)).collect())
    }

    pub fn reviews(&self, columns: &Columns, source: &Source) -> Vec<Review> {
        let (mut unreadable, mut unlabelled) = (Vec::new(), Vec::new());
        let mut review = |row: &Row| {
            let filled = |column| Some(row.cell(column)).filter(|cell| !cell.trim().is_empty());
            let mut review = Review::new(row.cell(columns.text));
            review.title = columns.title.and_then(filled).map(str::to_owned);
            review.id = columns.id.and_then(filled).map(|id| id.trim().to_owned());
            let label = columns.label.and_then(filled).map(str::trim);
            review.label = match columns.rating {
                // "5 stars" and "5" are one class.
                Some((column, _)) if Some(column) == columns.label => {
                    label.and_then(ratings::number).map(|value| value.to_string())
                }
                _ => label.map(str::to_owned),
            };
            let is_lacking =
                review.label.is_none() || review.title.is_none() && filled(columns.text).is_none();
            unlabelled.extend((columns.label.is_some() && is_lacking).then_some(row.line));
            if let Some((column, scale)) = &columns.rating
                && let Some(cell) = filled(*column)
            {
                review.rating = ratings::read(cell, scale);
                unreadable.extend(review.rating.is_none().then_some(row.line));
            }
            review
        };
        let reviews = self.rows.iter().map(&mut review).collect();
        let note = |kind: fn(Vec<usize>) -> Note, mut lines: Vec<usize>| {
            lines.dedup();
            if !lines.is_empty() {
                source.note(kind(lines));
            }
        };
        note(Note::UnreadableRatings, unreadable);
        note(Note::Unlabelled, unlabelled);
        reviews
    }
}

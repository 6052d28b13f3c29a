//! A report, with what every method needs to know of it.

use rayon::prelude::*;
use subsumm_core::{Error, Result};

use crate::addresses::{self, Level};
use crate::folded::{Folded, Span, length, touches};
use crate::line::{Mention, Recognizer};
use crate::{names, private};

pub(crate) struct Report {
    pub text: Folded,
    /// In order and apart.
    pub private: Vec<Span>,
    /// In order and apart, and none of them private.
    pub entities: Vec<Entity>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Entity {
    pub span: Span,
    pub level: Level,
}

impl Report {
    /// `recognized` fills the gaps that the patterns leave.
    pub fn new(text: &str, recognized: &[Mention]) -> Self {
        let text = Folded::new(text);
        let mut report = Self { private: private::spans(&text), text, entities: Vec::new() };
        report.add(addresses::find(&report.text));
        report.add(names::people(&report.text).map(|name| (name, Level::Person)).collect());
        let located = recognized.iter().filter_map(|mention| {
            let span = report.text.locate(mention.start..mention.end);
            let name = report.text.text.get(span.clone()).filter(|name| length(name) > 1)?;
            Some((span, Level::of(name, mention.kind)))
        });
        report.add(located.collect());
        report
    }

    pub fn all(texts: &[&str], recognizer: Option<&dyn Recognizer>) -> Result<Vec<Self>> {
        let found = match recognizer {
            Some(recognizer) => recognizer.recognize(texts)?,
            None => vec![Vec::new(); texts.len()],
        };
        if found.len() != texts.len() {
            return Err(Error::invalid(
                format!("the entities of {} texts", texts.len()),
                found.len(),
            ));
        }
        Ok(texts.par_iter().zip(found).map(|(text, found)| Self::new(text, &found)).collect())
    }

    fn add(&mut self, found: Vec<(Span, Level)>) {
        let taken: Vec<Span> = self.entities.iter().map(|entity| entity.span.clone()).collect();
        let free = found
            .into_iter()
            .filter(|(span, _)| !touches(&taken, span) && !touches(&self.private, span));
        self.entities.extend(free.map(|(span, level)| Entity { span, level }));
        self.entities.sort_by_key(|entity| entity.span.start);
        self.entities.dedup_by(|next, entity| next.span.start < entity.span.end);
    }

    /// The parts of `span` that are not private.
    pub fn public(&self, span: &Span) -> impl Iterator<Item = Span> + use<'_> {
        let (mut start, end) = (span.start, span.end);
        let later = &self.private[self.private.partition_point(|own| own.end <= start)..];
        let gaps = later
            .iter()
            .take_while(move |own| own.start < end)
            .cloned()
            .chain(std::iter::once(end..end));
        gaps.map(move |gap| std::mem::replace(&mut start, gap.end)..gap.start)
            .filter(|part| part.start < part.end)
    }

    pub fn name(&self, entity: &Entity) -> &str {
        self.text.get(&entity.span)
    }

    pub fn mention(&self, entity: &Entity) -> Mention {
        let (origin, text) = (self.text.origin(&entity.span), self.text.typed(&entity.span));
        let text = text.to_owned();
        Mention { text, kind: entity.level.kind(), start: origin.start, end: origin.end }
    }

    /// The first place where the report has `name`, as an entity.
    #[cfg(feature = "neural")]
    pub fn find(&self, name: &str, level: Level) -> Option<Entity> {
        let known = self.entities.iter().find(|entity| self.name(entity) == name).cloned();
        let mut spans = self.text.text.match_indices(name).map(|(at, _)| at..at + name.len());
        known.or_else(|| {
            spans.find(|span| !touches(&self.private, span)).map(|span| Entity { span, level })
        })
    }

    /// The entities that start within `span`.
    pub fn entities_in(&self, span: &Span) -> &[Entity] {
        let find = |at| self.entities.partition_point(|entity| entity.span.start < at);
        &self.entities[find(span.start)..find(span.end)]
    }
}

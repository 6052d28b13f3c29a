//! Whether two lines name one place.

use crate::addresses::{Level, ending};
use crate::folded::fold;
use crate::line::Line;
use crate::subject::stem;

pub(super) fn folded(text: &str) -> String {
    text.chars().map(fold).collect()
}

/// A whole city or district is no spot.
pub(super) fn place(line: &Line) -> Option<&str> {
    let levels =
        line.entities.iter().map(|own| (Level::of(&folded(&own.text), own.kind), &*own.text));
    levels
        .filter(|(level, _)| *level > Level::Office && *level != Level::Person)
        .max_by_key(|own| (own.0 == Level::Site, own.0))
        .map(|own| own.1)
}

/// What tells one "人民路" from another.
pub(super) struct Whereabouts {
    name: String,
    /// The province, the city and the district, as far as they are known.
    regions: [Option<String>; 3],
}

impl Whereabouts {
    pub(super) fn of(line: &Line) -> Self {
        let names = || line.entities.iter().map(|own| (folded(&own.text), own.kind));
        let region =
            |level| names().find(|(name, kind)| Level::of(name, *kind) == level).map(|own| own.0);
        let name = stem(&folded(place(line).unwrap_or_default())).to_owned();
        Self { name, regions: [Level::Province, Level::City, Level::District].map(region) }
    }

    /// Writers start a name at different points, but end it alike.
    pub(super) fn key(&self) -> String {
        let kind = ending(&self.name).map_or("", |ending| ending.1);
        let own = self.name[..self.name.len() - kind.len()].trim_end_matches("有限");
        own.chars().rev().take(2).chain(kind.chars()).collect()
    }

    pub(super) fn allows(&self, other: &Self) -> bool {
        let mut regions = self.regions.iter().zip(&other.regions);
        (self.name.ends_with(&other.name) || other.name.ends_with(&self.name))
            && regions.all(|(own, other)| own.is_none() || other.is_none() || own == other)
    }

    pub(super) fn add(&mut self, other: Self) {
        self.regions
            .iter_mut()
            .zip(other.regions)
            .for_each(|(own, other)| *own = own.take().or(other));
    }
}

use std::sync::Arc;

use rayon::prelude::*;
use subsumm_core::{Entity, Perspective, References, Review, Summarizer};
use subsumm_opinions::KeyPoints;

use crate::error::{Error, Result};
use crate::files::digest;

/// One entity in this many is held out, when there is no other validation data.
const HELD_OUT: usize = 10;
/// An entity that gets key points for references is cut into parts of about this many reviews.
const PART: usize = 60;

/// The entities to learn from, and those to validate on. Clones share them.
#[derive(Debug, Clone)]
pub struct Corpus {
    pub(crate) training: Arc<[Entity]>,
    pub(crate) validation: Arc<[Entity]>,
    /// Tells a resumed run whether its data is the same.
    pub(crate) digest: String,
    uses_key_points: bool,
}

impl Corpus {
    /// Without `validation`, every tenth entity that has references is held out.
    ///
    /// If no training entity has references, their key points stand in. Large entities are first cut into
    /// parts, so that one product's reviews are enough.
    pub fn new(training: Vec<Entity>, validation: Vec<Entity>) -> Result<Self> {
        let uses_key_points =
            !training.iter().any(|entity| has_references(entity, &Perspective::ALL));
        let prepare = |entities: Vec<Entity>| -> Vec<Entity> {
            let entities = entities.into_par_iter().filter_map(readable);
            if uses_key_points {
                entities.flat_map(with_key_points).collect()
            } else {
                entities.collect()
            }
        };
        let (mut training, mut validation) = (prepare(training), prepare(validation));
        if validation.is_empty() {
            let mut turns = (0..HELD_OUT).cycle();
            validation = training
                .extract_if(.., |entity| {
                    has_references(entity, &Perspective::ALL) && turns.next() == Some(0)
                })
                .collect();
        }
        if training.is_empty() {
            let least = if uses_key_points {
                format!(", or {} reviews of one", 2 * PART)
            } else {
                String::new()
            };
            return Err(Error::TooLittle(format!("two products{least}")));
        }
        let entities = training.iter().chain(&validation);
        let digest = digest(entities.map(|entity| serde_json::to_vec(entity).expect("plain data")));
        Ok(Self {
            training: training.into(),
            validation: validation.into(),
            digest,
            uses_key_points,
        })
    }

    /// The entities to learn from.
    pub fn training(&self) -> &[Entity] {
        &self.training
    }

    /// The entities to validate on.
    pub fn validation(&self) -> &[Entity] {
        &self.validation
    }

    /// Whether key points stand in for references.
    pub fn uses_key_points(&self) -> bool {
        self.uses_key_points
    }

    pub(crate) fn first_validation(&self, count: usize) -> &[Entity] {
        &self.validation[..count.min(self.validation.len())]
    }

    /// The positions of the training entities that have references for any of `sections`.
    pub(crate) fn with_references(&self, sections: &[Perspective]) -> Vec<usize> {
        (0..self.training.len())
            .filter(|&at| has_references(&self.training[at], sections))
            .collect()
    }
}

fn readable(mut entity: Entity) -> Option<Entity> {
    entity.reviews = entity.reviews.iter().map(Review::plain).collect();
    // Dates play no part, so they must not make a resumed run's data look new.
    entity.reviews.iter_mut().for_each(|review| review.date = None);
    entity.reviews.retain(|review| !review.text.is_empty());
    (!entity.reviews.is_empty()).then_some(entity)
}

fn with_key_points(entity: Entity) -> Vec<Entity> {
    if has_references(&entity, &Perspective::ALL) {
        return vec![entity];
    }
    // Dealt out in turn, so that a file that is sorted by rating gives mixed parts.
    let count = (entity.reviews.len() / PART).max(1);
    let part = |part: usize| {
        let reviews: Vec<Review> =
            entity.reviews.iter().skip(part).step_by(count).cloned().collect();
        let summary = KeyPoints::new().summarize(&reviews).ok()?;
        let [pros, cons, verdict] = Perspective::ALL.map(|section| vec![summary.text(section)]);
        let mut part = Entity::new(format!("{}-{part}", entity.id), reviews);
        part.references = References { pros, cons, verdict };
        Some(part)
    };
    (0..count).into_par_iter().filter_map(part).collect()
}

fn has_references(entity: &Entity, sections: &[Perspective]) -> bool {
    sections.iter().any(|&section| !references(entity, section).is_empty())
}

/// Those that are not blank.
pub(crate) fn references(entity: &Entity, section: Perspective) -> Vec<&str> {
    let references = entity.references.get(section).iter().map(|reference| reference.trim());
    references.filter(|reference| !reference.is_empty()).collect()
}

/// A reference as the generator writes it, with " . " between its points.
pub(crate) fn joined(reference: &str) -> String {
    let points: Vec<&str> =
        reference.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    match points[..] {
        [only] => only.to_owned(),
        _ => points.iter().map(|point| point.trim_end_matches('.')).collect::<Vec<_>>().join(" . "),
    }
}

//! Chooses the points of one section: those that most reviews back, and that repeat no other.

use std::cmp::Reverse;

use subsumm_core::Point;

use crate::Opinions;
use crate::candidates::Candidate;
use crate::matching::{Hit, Taken};
use crate::opinions::ranked;
use crate::reader::Kind;
use crate::reading::Opinion;
use crate::topics::Topics;
use crate::wording::count_words;

/// Two statements whose planes have this cosine say the same.
const SAME: f32 = 0.72;
/// A statement is new if this share of its opinions backs no earlier point.
const LEAST_NEW: f32 = 0.6;
/// A complaint that is not new may still single out a part of a general one. It is then at most this large beside it,
const LARGEST_PART: f32 = 0.55;
/// at most this like it,
const PART_COSINE: f32 = 0.68;
/// and has this many backers.
const FEWEST_IN_PART: usize = 5;

/// What a section may hold.
pub(crate) struct Room {
    pub points: usize,
    pub words: usize,
    pub quotes: usize,
}

pub(crate) struct Chosen {
    pub point: Point,
    /// Whether its text can follow "reviewers say that".
    pub is_sentence: bool,
}

/// The best-backed first. `candidates` have their hits in `pool`.
pub(crate) fn choose(
    opinions: &Opinions<'_>,
    topics: &Topics,
    pool: &[&Opinion],
    mut candidates: Vec<Candidate>,
    mut room: Room,
) -> Vec<Chosen> {
    candidates.retain(|own| count_words(&own.statement.text) <= room.words);
    let mut distinct = distinct(candidates, pool);
    distinct.sort_by_key(|own| Reverse(own.support));
    let fits = |own: &Candidate| {
        room.words
            .checked_sub(count_words(&own.statement.text))
            .map(|left| room.words = left)
            .is_some()
    };
    let chosen = distinct.into_iter().take(room.points).take_while(fits);
    let point = |Candidate { statement, hits, .. }| {
        let aspect = topics.of(&hits.iter().map(|hit| pool[hit.at()]).collect::<Vec<_>>());
        let point = opinions.point(statement.text, ranked(&hits, pool), room.quotes);
        Chosen { point: Point { aspect, ..point }, is_sentence: statement.is_sentence }
    };
    chosen.map(point).collect()
}

/// The best wording of each thing that is said.
fn distinct(mut candidates: Vec<Candidate>, pool: &[&Opinion]) -> Vec<Candidate> {
    candidates.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    let (mut in_points, mut in_parts) = (Taken::none_of(pool), Taken::none_of(pool));
    let mut distinct: Vec<Candidate> = Vec::new();
    for own in candidates {
        let cosine = |other: &Candidate| own.direction.dot(&other.direction);
        let is_part = || {
            let is_well_within = |other: &Candidate| {
                other.statement.is_general()
                    && own.support as f32 <= LARGEST_PART * other.support as f32
                    && cosine(other) <= PART_COSINE
            };
            let mut overlapping =
                distinct.iter().filter(|other| shared(&own.hits, &other.hits) * 4 > own.hits.len());
            own.support >= FEWEST_IN_PART
                && pool[0].kind == Kind::Complaint
                && in_parts.free_share(&own.hits) >= LEAST_NEW
                && overlapping.all(is_well_within)
        };
        let is_new = in_points.free_share(&own.hits) >= LEAST_NEW;
        if (is_new || is_part()) && distinct.iter().all(|other| cosine(other) < SAME) {
            if is_new { &mut in_points } else { &mut in_parts }.take(&own.hits);
            distinct.push(own);
        }
    }
    distinct
}

fn shared(hits: &[Hit], others: &[Hit]) -> usize {
    hits.iter()
        .filter(|hit| others.binary_search_by_key(&hit.at(), |other| other.at()).is_ok())
        .count()
}

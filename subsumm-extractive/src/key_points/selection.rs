//! Chooses points that do not repeat each other.

use super::candidates::Candidate;
use crate::model::{Class, Tag, Word};
use crate::opinions::Side;

/// The cosine from which two words name one aspect.
const ALIKE: f32 = 0.58;
/// The cosine from which they might.
const FAINTLY_ALIKE: f32 = 0.35;
/// What is left of a score when the statement shares a word, even "great", with a chosen one.
const REUSE: f32 = 0.6;
/// Room that is left over is no reason to show a con with less of the second one's score. Pros
/// are surer, and need half of that.
const LEAST_SHARE: f32 = 0.2;

/// The best `candidates` that fit into `budget` words, best supported first.
pub(super) fn select<'c, 'a>(
    candidates: &'c [Candidate<'a>],
    mut budget: usize,
) -> Vec<&'c Candidate<'a>> {
    let mut open: Vec<_> =
        candidates.iter().rev().map(|candidate| (candidate, candidate.score)).collect();
    let mut chosen: Vec<&Candidate<'_>> = Vec::new();
    let mut least_score = 0.0;
    loop {
        // Beside points that many make, a single voice is noise.
        let least_support =
            if chosen.iter().filter(|point| point.standing.support >= 3).count() >= 2 {
                2
            } else {
                1
            };
        open.retain(|(candidate, score)| {
            *score >= least_score
                && candidate.standing.support >= least_support
                && candidate.length() <= budget
        });
        let Some(&(best, score)) = open.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        chosen.push(best);
        budget -= best.length();
        if chosen.len() == 2 {
            least_score =
                score * if best.side == Side::Praise { LEAST_SHARE / 2.0 } else { LEAST_SHARE };
        }
        open.retain(|(candidate, _)| !repeats(candidate, best));
        // Most repeats that slip through stand late in a list, where a point is easily spared.
        if chosen.len() >= if best.side == Side::Praise { 4 } else { 3 } {
            open.retain(|(candidate, _)| !chosen.iter().any(|point| resembles(candidate, point)));
        }
        for (_, score) in open.iter_mut().filter(|(candidate, _)| shares_word(candidate, best)) {
            *score *= REUSE;
        }
    }
    chosen.sort_by_key(|candidate| std::cmp::Reverse(candidate.standing.support));
    chosen
}

/// Whether two candidates speak of the same aspect, in its own name or another.
pub(super) fn shares_aspect(one: &Candidate<'_>, other: &Candidate<'_>) -> bool {
    let (ours, theirs) = (&one.claim, &other.claim);
    // The "cleanly" of "pours cleanly" does not cover "easy to clean".
    let covers = |keys: &[(&Word, f32)], word: &Word| {
        let mut keys = keys.iter().map(|key| key.0).filter(|key| key.tag != Tag::Adverb);
        keys.any(|key| key.term == word.term || key.similarity(word) >= ALIKE)
    };
    let name = ours.aspect().meaning.aspect;
    name.is_some() && name == theirs.aspect().meaning.aspect
        || ours
            .keys
            .iter()
            .filter(|(a, _)| theirs.keys.iter().any(|(b, _)| a.term == b.term))
            .count()
            >= 2
        || covers(&ours.keys, theirs.aspect())
        || covers(&theirs.keys, ours.aspect())
}

/// Whether `candidate` says the same as the `chosen` one, or rests on the same clauses.
fn repeats(candidate: &Candidate<'_>, chosen: &Candidate<'_>) -> bool {
    // A faint likeness is reason enough to drop a small point, but not a larger one.
    let same_gist = match candidate.standing.support * 2 / chosen.standing.support {
        0 => 0.32,
        1 => 0.42,
        _ => 0.6,
    };
    let (fewer, more) = if candidate.backers.len() < chosen.backers.len() {
        (candidate, chosen)
    } else {
        (chosen, candidate)
    };
    let shared =
        || fewer.backers.iter().filter(|at| more.backers.binary_search(at).is_ok()).count();
    shares_aspect(candidate, chosen)
        || shared() * 2 > fewer.backers.len()
        || candidate.gist.dot(&chosen.gist) >= same_gist
}

/// Whether `candidate` is the smaller, and has a word that is even faintly like one of `chosen`.
fn resembles(candidate: &Candidate<'_>, chosen: &Candidate<'_>) -> bool {
    let is_near =
        |word: &Word| chosen.claim.specifics().any(|own| own.similarity(word) >= FAINTLY_ALIKE);
    candidate.standing.support < chosen.standing.support && candidate.claim.specifics().any(is_near)
}

pub(super) fn shares_word(one: &Candidate<'_>, other: &Candidate<'_>) -> bool {
    let mut words = one.statement.words.iter().filter(|word| !word.is(Class::FUNCTION));
    words.any(|word| other.statement.words.iter().any(|own| own.term == word.term))
}

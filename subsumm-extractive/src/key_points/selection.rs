//! Chooses points that do not repeat each other.

use super::candidates::Candidate;
use crate::model::{Class, Word};
use crate::opinions::Side;

/// The cosine from which two words make two points sound alike.
const ALIKE: f32 = 0.48;
/// The cosine from which the key words of two statements, taken together, mean the same.
const SAME_GIST: f32 = 0.4;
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
    let covers = |keys: &[(&Word, f32)], word: &Word| {
        keys.iter().any(|(key, _)| key.term == word.term || key.similarity(word) >= ALIKE)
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

/// Whether two candidates of one side say the same, or rest on the same clauses.
fn repeats(one: &Candidate<'_>, other: &Candidate<'_>) -> bool {
    let (fewer, more) =
        if one.backers.len() < other.backers.len() { (one, other) } else { (other, one) };
    let shared =
        || fewer.backers.iter().filter(|at| more.backers.binary_search(at).is_ok()).count();
    shares_aspect(one, other)
        || shared() * 2 > fewer.backers.len()
        || one.gist.dot(&other.gist) >= SAME_GIST
}

pub(super) fn shares_word(one: &Candidate<'_>, other: &Candidate<'_>) -> bool {
    let mut words = one.statement.words.iter().filter(|word| !word.is(Class::FUNCTION));
    words.any(|word| other.statement.words.iter().any(|own| own.term == word.term))
}

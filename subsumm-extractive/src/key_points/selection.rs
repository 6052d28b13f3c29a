//! Fills a word budget with points that do not repeat each other.

use super::candidates::Candidate;

/// Takes `candidates`, best first, while they fit into `budget` words and add something new.
pub(super) fn select<'c, 'a>(
    candidates: impl Iterator<Item = &'c Candidate<'a>>,
    mut budget: usize,
) -> Vec<&'c Candidate<'a>> {
    let mut chosen: Vec<&Candidate<'_>> = Vec::new();
    for candidate in candidates {
        let words = candidate.statement.words.iter().filter(|word| word.text() != ",").count();
        // Beside a point that many make, a single voice is noise.
        let is_stray =
            candidate.support < 2 && chosen.iter().filter(|other| other.support >= 3).count() >= 2;
        if words <= budget && !is_stray && !chosen.iter().any(|other| repeats(candidate, other)) {
            budget -= words;
            chosen.push(candidate);
        }
    }
    chosen
}

fn repeats(one: &Candidate<'_>, other: &Candidate<'_>) -> bool {
    let shares_term =
        one.claim.specific_terms().any(|term| other.claim.specific_terms().any(|own| own == term))
            || one.claim.keys[0].0.term == other.claim.keys[0].0.term;
    let shared = || one.backers.iter().filter(|at| other.backers.binary_search(at).is_ok()).count();
    shares_term || shared() * 2 >= one.backers.len().min(other.backers.len())
}

//! How well a statement serves as a point. The factors were set by reading validation summaries.

use super::grammar::Shape;
use super::statement::Statement;
use super::wording;
use crate::model::{Class, Tag, Word};
use crate::opinions::{Claim, Opinions, Side};

/// What the reviews make of a statement.
pub(super) struct Standing {
    /// How often it is said word for word.
    pub verbatim: usize,
    /// The reviews that say the same.
    pub echoes: usize,
    /// Those, and the reviews that take the same side on its aspect.
    pub support: usize,
    /// The probability that it is on its side, by its own words and by its backers' reviews.
    pub certainty: f32,
}

/// Wide support, a clear side, a topic that reviewers care about, and telling words.
pub(super) fn score(
    statement: &Statement<'_>,
    claim: &Claim<'_>,
    standing: &Standing,
    side: Side,
    opinions: &Opinions<'_>,
) -> f32 {
    // Complaints are fewer and harder to read, so echoes and certainty count for more.
    let (support, echoes, doubt) =
        if side == Side::Praise { (0.45, 0.25, 2) } else { (0.35, 0.3, 3) };
    // Among hundreds of reviews the counts are sure enough to outweigh the wording.
    let echoes = if opinions.stars.len() > 200 { echoes + 0.3 } else { echoes };
    // The count would seem to vouch for a detail that only one of the backers gives.
    let is_private = |word: &Word| opinions.on(side).having(word.term).len() < 2;
    let has_private_detail = standing.echoes >= 2 && claim.specifics().any(is_private);
    // Once chosen, it would keep a much larger point out as a repeat.
    let is_larger = |word: &Word| opinions.on(side).having(word.term).len() > 3 * standing.support;
    let hides_larger = side == Side::Praise && claim.specifics().skip(1).any(is_larger);
    (standing.support as f32).powf(support)
        * if hides_larger { 0.5 } else { 1.0 }
        * if has_private_detail { 0.3 } else { 1.0 }
        * (standing.echoes as f32).powf(echoes)
        * (standing.verbatim as f32).powf(0.1)
        * standing.certainty.powi(doubt)
        * topicality(statement.words, opinions)
        * 0.8_f32.powi(odd_pairs(statement.words, side, opinions))
        * wording_quality(statement, claim, side)
}

/// Grows slowly with how often the statement's three commonest topics come up.
fn topicality(words: &[Word], opinions: &Opinions<'_>) -> f32 {
    let topics = words.iter().filter(|word| !word.is(Class::LIGHT));
    let mut mentions: Vec<usize> = topics.map(|word| opinions.mentions(word).max(1)).collect();
    mentions.sort_unstable();
    mentions.iter().rev().take(3).map(|&count| (count as f32).powf(0.1)).product()
}

/// Adjacent words that no other review puts together. They are often a slip or a private detail.
fn odd_pairs(words: &[Word], side: Side, opinions: &Opinions<'_>) -> i32 {
    let pairs = words.windows(2).filter(|pair| pair.iter().all(|word| !word.is(Class::EMPTY)));
    pairs.filter(|pair| !opinions.on(side).is_common_pair(pair[0].term, pair[1].term)).count()
        as i32
}

fn wording_quality(statement: &Statement<'_>, claim: &Claim<'_>, side: Side) -> f32 {
    let words = statement.words;
    let has = |classes| words.iter().any(|word| word.is(classes));
    let has_tag = |tag| words.iter().any(|word| word.tag == tag);
    let has_any = |texts: &[&str]| words.iter().any(|word| texts.contains(&word.text()));
    let is_praise = side == Side::Praise;
    let factors = [
        // It says how, or what for.
        (claim.specifics().count() >= 2, 1.3),
        (has_tag(Tag::Preposition), 1.5),
        (has_any(&["a", "an"]), 1.4),
        (has_any(&["and"]), 1.3),
        // It says little.
        (claim.is_bare(), 0.6),
        (claim.specifics().count() == 0, 0.8),
        (has(Class::JUDGEMENT), 0.7),
        (has(Class::THING), 0.35),
        (words[..statement.lead].iter().any(|word| word.tag == Tag::Noun), 0.8),
        (!is_praise && has(Class::NEGATION), 0.8),
        // It tells one person's story.
        (has_tag(Tag::Past) || has_any(&["was", "were"]), if is_praise { 0.7 } else { 0.85 }),
        (has(Class::NUMBER | Class::UNKNOWN), 0.8),
        (has_any(&["my", "our"]), 0.8),
        (statement.shape == Shape::Wish, 0.8),
        (statement.shape == Shape::AsTyped, 0.15),
        // It may lean on the text around it.
        (statement.is_cut, 0.85),
        (has_any(&[","]), 0.7),
        (has_tag(Tag::Comparative) && !has_any(&["than", "wish"]), 0.6),
        (
            words[1..]
                .iter()
                .any(|word| word.tag == Tag::Pronoun || matches!(word.text(), "this" | "these")),
            0.5,
        ),
    ];
    // More words on a bare judgement add nothing that was checked.
    let longest = if claim.is_bare() {
        5
    } else if is_praise {
        8
    } else {
        10
    };
    let length = (wording::length(statement.predicate()).min(longest) as f32).powf(0.85);
    factors.iter().filter(|factor| factor.0).fold(length, |quality, factor| quality * factor.1)
}

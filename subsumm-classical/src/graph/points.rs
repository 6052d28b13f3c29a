//! From ranked sentences to points with evidence.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use subsumm_core::text::plain;
use subsumm_core::{Evidence, Point, Review, Side};

use super::sentences::Sentence;
use super::terms::Terms;
use crate::model::{self, Word};

const QUOTES: usize = 3;
/// From this TF-IDF cosine, a sentence says what another does, if they take the same stance.
const ECHO: f32 = 0.6;
/// A shorter sentence says nothing alone, and a longer one lacks its full stops. They are shown
/// only where there is no other.
const WORDS: RangeInclusive<usize> = 4..=60;

/// A sentence that is this likely to be on a side is plainly on it.
const PLAINLY: f32 = 0.6;

/// What a section may hold.
pub(super) struct Room {
    pub sentences: usize,
    pub words: usize,
}

/// The sentences of one section.
pub(super) struct Choice<'a> {
    pub reviews: &'a [Review],
    pub sentences: &'a [&'a Sentence<'a>],
    pub terms: &'a Terms,
    /// Which sentence each node of the graph is.
    pub positions: &'a [usize],
    /// `None` for the verdict.
    pub side: Option<Side>,
}

impl Choice<'_> {
    /// The first nodes of `order` that fit, and repeat no earlier one.
    pub fn points(
        &self,
        order: &[usize],
        mut room: Room,
        is_duplicate: impl Fn(usize, usize) -> bool,
    ) -> Vec<Point> {
        let is_usual = |sentence: &Sentence<'_>| WORDS.contains(&sentence.words.len());
        let has_usual = self.sentences.iter().any(|sentence| is_usual(sentence));
        let (mut points, mut chosen, mut echoed) = (Vec::new(), Vec::new(), FxHashSet::default());
        for &node in order {
            let (at, sentence) = (self.positions[node], self.sentences[self.positions[node]]);
            let words = || sentence.text.split_whitespace().count();
            if points.len() == room.sentences {
                break;
            } else if has_usual && !is_usual(sentence)
                || words() > room.words
                || echoed.contains(&at)
                || chosen.iter().any(|&earlier| is_duplicate(node, earlier))
                || self.side.is_some_and(|side| plain_side(sentence) == Some(side.opposite()))
            {
                continue;
            }
            let echoes = self.echoes(at);
            room.words -= words();
            points.push(self.point(sentence, &echoes));
            echoed.extend(echoes);
            chosen.push(node);
        }
        points
    }

    /// The sentence `at`, and then those that say the same, closest first.
    fn echoes(&self, at: usize) -> Vec<usize> {
        let (own, cosines) = (self.sentences[at], self.terms.cosines(at));
        let is_denied =
            |sentence: &Sentence<'_>| sentence.words.iter().any(|word| word.is_negation);
        let against = plain_side(own).map(Side::opposite);
        let agrees = |other: &Sentence<'_>| {
            other.side == own.side
                && is_denied(other) == is_denied(own)
                && against.is_none_or(|against| plain_side(other) != Some(against))
        };
        let is_echo = |&other: &usize| {
            let sentence = self.sentences[other];
            cosines[other] >= ECHO && agrees(sentence)
                || sentence.text.eq_ignore_ascii_case(own.text)
        };
        let mut echoes: Vec<usize> = (0..cosines.len()).filter(is_echo).collect();
        echoes.sort_by(|&a, &b| (b == at).cmp(&(a == at)).then(cosines[b].total_cmp(&cosines[a])));
        echoes
    }

    fn point(&self, sentence: &Sentence<'_>, echoes: &[usize]) -> Point {
        let mut seen = FxHashSet::default();
        let voices = echoes.iter().map(|&at| self.sentences[at]);
        let voices: Vec<&Sentence<'_>> = voices.filter(|own| seen.insert(own.review)).collect();
        let quote = |own: &&Sentence<'_>| {
            Evidence::quote(self.reviews, own.review, own.field, own.span.clone())
        };
        let specifics = sentence.words.iter().rev().filter(|word| !word.is_stop_word);
        let typed =
            |word: &Word| &self.reviews[sentence.review].field(sentence.field)[word.span.clone()];
        let aspect =
            specifics.max_by_key(|word| self.terms.mentions(word)).map_or("overall", typed);
        let mut backers: Vec<usize> = voices.iter().map(|own| own.review).collect();
        backers.sort_unstable();
        Point {
            text: plain(sentence.text),
            aspect: aspect.to_lowercase(),
            support: voices.len(),
            backers,
            evidence: voices.iter().take(QUOTES).filter_map(quote).collect(),
        }
    }
}

/// The side of its own words. A one-star review may still say "My daughter loved it".
fn plain_side(sentence: &Sentence<'_>) -> Option<Side> {
    let polarity = *model::polarities(&[&sentence.words]).first()?;
    let sides = [(Side::Praise, polarity.praise), (Side::Complaint, polarity.complaint)];
    sides.into_iter().find_map(|(side, chance)| (chance > PLAINLY).then_some(side))
}

//! From the text of reviews to their opinions.

use std::ops::Range;

use subsumm_core::text::{Link, split_clauses, tokens};
use subsumm_core::{Field, Review};

use super::scope::Scope;
use super::subject::Name;
use super::{Opinion, Side};
use crate::census::Content;
use crate::model::{self, Class, Polarity, Word};

/// A clause is an opinion if its words alone give its side this probability,
const LEAST_POLARITY: f32 = 0.5;
/// and this one once its review's rating is weighed in.
const LEAST_CONFIDENCE: f32 = 0.7;
/// In a review of one or two stars, this much is enough for a complaint.
const FAINTEST_POLARITY: f32 = 0.25;

/// What one review says.
pub(super) struct Reading {
    pub content: Content,
    /// The rating that its words suggest.
    pub stars: f32,
    pub opinions: Vec<Opinion>,
    pub names: Vec<Name>,
}

/// The clauses of several reviews, laid end to end.
#[derive(Default)]
struct Batch {
    words: Vec<Word>,
    ranges: Vec<Range<usize>>,
    clauses: Vec<Clause>,
}

struct Clause {
    field: Field,
    link: Link,
    /// It is a question, or was cut short by "...".
    is_open: bool,
}

/// Reads `reviews`, of which the first has the position `first`.
pub(super) fn read(reviews: &[Review], first: usize) -> Vec<Reading> {
    let mut batch = Batch::default();
    let added: Vec<_> = reviews.iter().map(|review| batch.add(review)).collect();
    let polarities = model::read(&mut batch.words, &batch.ranges);
    (added.into_iter().zip(reviews).zip(first..))
        .map(|(((content, clauses), review), position)| {
            let mut scope = Scope::default();
            let mut judging: Vec<usize> = clauses.clone().collect();
            judging.retain(|&at| {
                let Clause { link, is_open, .. } = batch.clauses[at];
                scope.is_about_subject(batch.words(at), link) && !is_open
            });
            let stars = stars(judging.iter().map(|&at| polarities[at]));
            // A guessed rating is weaker evidence than a given one.
            let leaning =
                review.rating.map_or((stars - 3.0) / 3.0, |rating| (rating.stars() - 3.0) / 2.0);
            let opinion = |at: usize| {
                let leaning = batch.expectation(at, clauses.end, &polarities, leaning);
                let (side, confidence) = weigh(polarities[at], leaning, review.rating.is_some())?;
                let is_turn = batch.clauses[at].link == Link::Contrasts;
                let (field, words) = (batch.clauses[at].field, batch.words(at).into());
                Some(Opinion { review: position, field, words, side, confidence, is_turn })
            };
            Reading {
                content,
                stars,
                opinions: judging.into_iter().filter_map(opinion).collect(),
                names: clauses
                    .clone()
                    .flat_map(|at| {
                        Name::find(batch.words(at), review.field(batch.clauses[at].field))
                    })
                    .collect(),
            }
        })
        .collect()
}

impl Batch {
    /// Adds the English clauses of a review, and says where they are.
    fn add(&mut self, review: &Review) -> (Content, Range<usize>) {
        let (first_word, first_clause) = (self.words.len(), self.clauses.len());
        let fields = [Field::Title, Field::Text].map(|field| (field, tokens(review.field(field))));
        for &(field, ref tokens) in &fields {
            let text = review.field(field);
            // Shops make a missing title from the first words of the text.
            if field == Field::Title && text.ends_with(" ...") {
                continue;
            }
            for clause in split_clauses(text, tokens) {
                let start = self.words.len();
                self.words.extend(model::words(&tokens[clause.tokens]));
                self.ranges.push(start..self.words.len());
                self.clauses.push(Clause { field, link: clause.link, is_open: clause.is_question });
            }
        }
        let content =
            Content::of(review, [&fields[0].1, &fields[1].1], self.words[first_word..].iter());
        if let Content::Foreign(_) = content {
            self.words.truncate(first_word);
            self.ranges.truncate(first_clause);
            self.clauses.truncate(first_clause);
        }
        for at in first_clause..self.clauses.len() {
            let unknown = self.words(at).iter().filter(|word| word.is(Class::UNKNOWN)).count();
            self.clauses[at].is_open |= unknown * 2 > self.ranges[at].len();
        }
        (content, first_clause..self.clauses.len())
    }

    /// The side that a clause is expected on, from -1 to 1, in a review that ends before `end`.
    fn expectation(&self, clause: usize, end: usize, polarities: &[Polarity], leaning: f32) -> f32 {
        let turn = (clause + 1..end).take(4).find(|&at| self.clauses[at].link != Link::Continues);
        match turn {
            // What comes before "but it broke" is a concession.
            Some(at)
                if self.clauses[at].link == Link::Contrasts && polarities[at].complaint > 0.7 =>
            {
                leaning.max(0.5)
            }
            _ if self.clauses[clause].link == Link::Contrasts && leaning > 0.0 => leaning / 3.0,
            _ => leaning,
        }
    }

    fn words(&self, clause: usize) -> &[Word] {
        &self.words[self.ranges[clause].clone()]
    }
}

/// From one star, when every clause complains, to five.
fn stars(polarities: impl Iterator<Item = Polarity>) -> f32 {
    // Squares discount the clauses that the model is unsure of. It hears praise in neutral remarks,
    // so a complaint counts for more.
    let (praise, complaint) = polarities.fold((0.0, 0.0), |(praise, complaint), polarity| {
        (praise + polarity.praise.powi(2), complaint + 1.15 * polarity.complaint.powi(2))
    });
    3.0 + 2.0 * (praise - complaint) / (praise + complaint + 0.03)
}

/// The side that a clause takes, and how surely. `leaning` is its review's, from -1 to 1.
///
/// The rating makes a clause more or less sure but never turns it round, so the good half of a one-star
/// review is not a complaint.
fn weigh(polarity: Polarity, leaning: f32, is_rated: bool) -> Option<(Side, f32)> {
    let (side, agreement) = match polarity.praise > polarity.complaint {
        true => (Side::Praise, leaning - 0.3),
        false => (Side::Complaint, -leaning - 0.1),
    };
    let probability = side.of(polarity);
    let odds = probability * (1.2 * agreement).exp();
    let confidence = odds / (odds + 1.0 - probability);
    // The model does not know that "it caught fire" is bad, but its reviewer does.
    let is_vouched_for = is_rated && agreement >= 0.4 && probability >= FAINTEST_POLARITY;
    let is_clear = probability >= LEAST_POLARITY && confidence >= LEAST_CONFIDENCE;
    (is_clear || is_vouched_for && side == Side::Complaint).then_some((side, confidence))
}

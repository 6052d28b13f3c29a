//! Keeps what the reviews back of a generated summary, and fills it up with key points.

use std::cmp::Reverse;

use subsumm_core::text::clauses;
use subsumm_core::{Point, Summary};

use super::mood::Mood;
use super::{KeyPoints, statement, wording};
use crate::model::{self, Word};
use crate::opinions::{Opinions, Parsed, Side};

/// The cosine from which two points say the same, and from which two words do.
const SAME_GIST: f32 = 0.45;
const SAME_WORD: f32 = 0.58;
/// Beams differ mostly in their ends, so points that open with so many same words are one.
const SAME_OPENING: usize = 4;

impl KeyPoints {
    /// A summary of the generated `statements` that the reviews back, and then of key points.
    ///
    /// `statements` has the sentences for the pros, the cons and the verdict, best first. One is
    /// dropped if it is on the wrong side, repeats itself or another, or has a specific word, a
    /// number or a name that its quotes lack. Its clauses are then tried by themselves. Nothing is added to fill a section that the reviews
    /// leave empty.
    ///
    /// ```
    /// use subsumm_core::Review;
    /// use subsumm_extractive::{KeyPoints, Opinions};
    ///
    /// let reviews = [Review::new("Sadly the lid leaks."), Review::new("The lid leaked on me.")];
    /// let cons = ["The battery is weak.", "Lid can leak."].map(String::from).to_vec();
    /// let summary = KeyPoints::new().ground(&Opinions::read(&reviews)?, &[vec![], cons, vec![]]);
    /// assert_eq!((summary.cons.len(), &*summary.cons[0].text), (1, "Lid can leak."));
    /// # Ok::<(), subsumm_core::Error>(())
    /// ```
    pub fn ground(&self, opinions: &Opinions<'_>, statements: &[Vec<String>; 3]) -> Summary {
        let ([pros, cons, verdict], spare) = (statements, self.of(opinions));
        let section = |statements, side, spare: Vec<Point>| {
            let mut points =
                distinct(backed(opinions, statements, side).chain(spare), self.budget(side));
            points.sort_by_key(|point| Reverse(point.support));
            points
        };
        Summary {
            pros: section(pros, Side::Praise, spare.pros),
            cons: section(cons, Side::Complaint, spare.cons),
            verdict: self.verdict(opinions, verdict, spare.verdict),
            ..opinions.census()
        }
    }

    /// A generator praises whatever it is given, so the overall judgement and the objection are
    /// always the counted ones. One of its reasons goes between them where there is room.
    fn verdict(
        &self,
        opinions: &Opinions<'_>,
        statements: &[String],
        mut counted: Vec<Point>,
    ) -> Vec<Point> {
        let (mood, fixed) = (Mood::of(opinions), counted.len());
        let reasons = backed(opinions, statements, mood.side).filter(|_| !mood.is_mixed());
        let mut chosen = counted.clone();
        extend(&mut chosen, reasons, self.verdict_words);
        counted.splice(fixed.min(1)..fixed.min(1), chosen.into_iter().skip(fixed).take(1));
        counted
    }
}

/// Among many reviews, a single voice is noise.
fn backed(
    opinions: &Opinions<'_>,
    statements: &[String],
    side: Side,
) -> impl Iterator<Item = Point> {
    let verify = move |text: &String| {
        opinions.verify(text, side).filter(|point| point.support > 1 || opinions.is_few())
    };
    statements.iter().flat_map(move |text| match verify(text) {
        Some(whole) => vec![whole],
        None => {
            let clauses = clauses(text).into_iter().map(|span| &text[span]);
            clauses
                .filter_map(|clause| beginnings(clause, opinions).iter().rev().find_map(verify))
                .collect()
        }
    })
}

/// The starts of a clause that are whole statements, shortest first. A generator often begins with
/// the truth, and goes on to invent.
fn beginnings(clause: &str, opinions: &Opinions<'_>) -> Vec<String> {
    let Some(Parsed { words, .. }) = Parsed::new(clause) else { return Vec::new() };
    let statements = statement::find(&words, &opinions.subject);
    statements.map(|own| wording::sentence(&wording::phrase(own.words, clause))).collect()
}

fn distinct(points: impl Iterator<Item = Point>, budget: usize) -> Vec<Point> {
    let mut chosen = Vec::new();
    extend(&mut chosen, points, budget);
    chosen
}

/// Adds each of `points` that fits into `budget` words, and repeats none of `chosen`.
fn extend(chosen: &mut Vec<Point>, points: impl Iterator<Item = Point>, budget: usize) {
    let length = |point: &Point| point.text.split_whitespace().count();
    for point in points {
        let fits = chosen.iter().chain([&point]).map(length).sum::<usize>() <= budget;
        if fits && !chosen.iter().any(|earlier| repeats(&point, earlier)) {
            chosen.push(point);
        }
    }
}

fn repeats(one: &Point, other: &Point) -> bool {
    let specifics = |point: &Point| -> Vec<Word> {
        let words = Parsed::new(&point.text).into_iter().flat_map(|parsed| parsed.words);
        words.filter(Word::is_specific).collect()
    };
    let (ours, theirs) = (specifics(one), specifics(other));
    let is_alike =
        |a: &Word| theirs.iter().any(|b| a.term == b.term || a.similarity(b) >= SAME_WORD);
    let opening = |point: &Point| -> Vec<String> {
        point.text.split_whitespace().take(SAME_OPENING).map(str::to_lowercase).collect()
    };
    one.aspect == other.aspect
        || opening(one) == opening(other)
        || ours.iter().any(is_alike)
        || model::vector(&ours).dot(&model::vector(&theirs)) >= SAME_GIST
        || one.evidence.iter().any(|quote| other.evidence.contains(quote))
}

//! From generated text to points.

use subsumm_core::{Point, Summary, text};
use subsumm_extractive::{KeyPoints, Opinions, Side};

/// `sections` has the versions of the pros, the cons and the verdict.
pub(super) fn summary(
    opinions: &Opinions<'_>,
    sections: &[Vec<String>],
    grounding: Option<KeyPoints>,
) -> Summary {
    let statements = |at: usize| sections[at].first().map_or_else(Vec::new, |best| split(best));
    let raw = |at, sides: &[Side]| -> Vec<Point> {
        let point = |text: String| {
            let backed = sides.iter().find_map(|&side| opinions.back(&text, side));
            backed.unwrap_or(Point { text, ..Point::default() })
        };
        statements(at).into_iter().map(point).collect()
    };
    let (pros, cons) = (raw(0, &[Side::Praise]), raw(1, &[Side::Complaint]));
    let verdict = raw(2, &[Side::Praise, Side::Complaint]);
    let Some(key_points) = grounding else {
        return Summary { pros, cons, verdict, ..opinions.census() };
    };
    let fallback = key_points.of(opinions);
    let backed = |mut points: Vec<Point>, fallback| {
        points.retain(|point| point.support > 0);
        if points.is_empty() { fallback } else { points }
    };
    Summary {
        pros: backed(pros, fallback.pros),
        cons: backed(cons, fallback.cons),
        verdict: backed(verdict, fallback.verdict),
        ..opinions.census()
    }
}

/// The sentences of a section, each with its full stop. References join points with " . ".
fn split(section: &str) -> Vec<String> {
    let sentences = section.split(" . ").flat_map(|part| {
        text::sentences(part).into_iter().map(|span| part[span].trim_end_matches([' ', '.']))
    });
    let close = |sentence: &str| {
        format!("{sentence}{}", if sentence.ends_with(['!', '?']) { "" } else { "." })
    };
    sentences.filter(|sentence| sentence.contains(char::is_alphanumeric)).map(close).collect()
}

//! From generated text to points.

use subsumm_core::{Point, Result, Side, Summary, text};
use subsumm_opinions::{KeyPoints, Opinions};

/// `sections` has the versions of the pros, the cons and the verdict, best first.
pub(crate) fn summary(
    opinions: &Opinions<'_>,
    sections: &[Vec<String>],
    grounding: Option<&KeyPoints>,
) -> Result<Summary> {
    if let Some(key_points) = grounding {
        let statements =
            |at: usize| sections[at].iter().flat_map(|version| split(version)).collect();
        return key_points.ground(opinions, &[0, 1, 2].map(statements));
    }
    let raw = |at: usize, sides: &[Side]| -> Vec<Point> {
        let point = |text: String| {
            let backed = sides.iter().find_map(|&side| opinions.verify(&text, side));
            backed.unwrap_or(Point { text, ..Point::default() })
        };
        sections[at].iter().take(1).flat_map(|best| split(best)).map(point).collect()
    };
    Ok(Summary {
        pros: raw(0, &[Side::Praise]),
        cons: raw(1, &[Side::Complaint]),
        verdict: raw(2, &[Side::Praise, Side::Complaint]),
        ..opinions.census()
    })
}

/// The sentences of a section, each with its full stop. References join points with " . ".
fn split(section: &str) -> Vec<String> {
    let sentences = section.split(" . ").flat_map(|part| {
        text::sentences(part)
            .into_iter()
            .map(|span| part[span].trim_end_matches([' ', '.', ',', ';', ':']))
    });
    let close = |sentence: &str| {
        let mut chars = sentence.chars();
        let stop = (!sentence.ends_with(['!', '?'])).then_some('.');
        chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(stop).collect()
    };
    sentences.filter(|sentence| sentence.contains(char::is_alphanumeric)).map(close).collect()
}

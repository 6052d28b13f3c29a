//! What review sites and forms add to a reviewer's own words.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::private::private_spans;

static FURNITURE: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"The media could not be loaded\.?",
        r"(?:READ MORE|(?:\.\.\.|…) ?(?:Full Review|(?:Read |Show |See )?[Mm]ore))[ \r\n]*\z",
        // A heading of a checklist, and an unticked line.
        r"-{2,}\{[^\r\n}]*\}-{2,}",
        r"(?m:^)[ \t]*(?:[☐□◻⬜🔲🔳]|\[ \])[^\r\n]*",
    ];
    Regex::new(&patterns.join("|")).expect("a valid pattern")
});

const TRANSLATED: &str = "(Translated by Google)";
const ORIGINAL: &str = "(Original)";

/// `text` as it should be split, with every byte in its place.
///
/// A site's notices, unticked lines and the original of a translation become line breaks. The marks
/// within a phone number or an e-mail address become `_`, so that no clause holds half of one.
///
/// ```
/// let own = subsumm_core::text::own_words("Great widgetsREAD MORE");
/// assert_eq!((own.trim_end(), own.len()), ("Great widgets", 22));
/// ```
pub fn own_words(text: &str) -> Cow<'_, str> {
    let mut own = Cow::Borrowed(text);
    for span in private_spans(text) {
        let joined = text[span.clone()].replace(['.', '(', ')', ':', '-', ','], "_");
        own.to_mut().replace_range(span, &joined);
    }
    let translation = text.find(TRANSLATED).into_iter().flat_map(|start| {
        let original = text[start..].find(ORIGINAL).map_or(text.len(), |at| start + at);
        [0..start + TRANSLATED.len(), original..text.len()]
    });
    for span in FURNITURE.find_iter(text).map(|found| found.range()).chain(translation) {
        own.to_mut().replace_range(span.clone(), &"\n".repeat(span.len()));
    }
    own
}

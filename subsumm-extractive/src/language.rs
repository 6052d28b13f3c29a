use subsumm_core::Review;
use whatlang::{Detector, Lang, Script};

use crate::model::{Class, Word};

/// The language of a review whose `words` the model cannot read.
///
/// The vocabulary decides whether it can. Detection is slow, and unreliable on a few words, so it
/// is asked only about reviews that are in doubt.
pub(crate) fn foreign<'a>(
    review: &Review,
    words: impl Iterator<Item = &'a Word> + Clone,
) -> Option<&'static str> {
    let words = || words.clone().filter(|word| !word.is(Class::MARK | Class::NUMBER));
    let total = words().count();
    let everyday = words().filter(|word| word.entry.is_everyday()).count();
    if everyday * 10 >= total * 8 {
        return None;
    }
    let text = format!("{} {}", review.title.as_deref().unwrap_or_default(), review.text);
    // These are rare in reviews, and easily taken for Spanish or Italian.
    let guess = Detector::with_denylist(vec![Lang::Cat, Lang::Lat, Lang::Epo]).detect(&text)?;
    let has_other_script = text.chars().any(|c| c.is_alphabetic() && c > '\u{24f}');
    let known = words().filter(|word| !word.is(Class::UNKNOWN)).count();
    let has_english_grammar = words().any(|word| word.is(Class::FUNCTION) && word.text().len() > 2);
    let is_english = match guess.lang() {
        _ if has_other_script => everyday >= 3 || everyday * 2 >= total,
        Lang::Eng => known * 2 >= total,
        _ if guess.is_reliable() => everyday * 10 >= total * 7 && has_english_grammar,
        _ => everyday * 2 > total || known == total || has_english_grammar && known * 2 >= total,
    };
    let is_named = guess.is_reliable() || total >= 10 || guess.script() != Script::Latin;
    (!is_english).then(|| match guess.lang() {
        Lang::Cmn => "Chinese",
        language if is_named && language != Lang::Eng => language.eng_name(),
        _ => "an unidentified language",
    })
}

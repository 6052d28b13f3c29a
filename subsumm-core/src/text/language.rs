//! Whether a text is English, and which words carry no subject matter.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use whatlang::{Detector, Lang};

use super::Token;

type Words = LazyLock<FxHashSet<&'static str>>;

static ENGLISH: Words = LazyLock::new(|| stop_words::get("en").iter().copied().collect());
static FOREIGN: Words = LazyLock::new(|| {
    let languages = ["es", "fr", "de", "it", "pt", "nl", "sv", "tr", "ru"];
    let words =
        languages.into_iter().flat_map(|language| stop_words::get(language).iter().copied());
    words.filter(|word| !ENGLISH.contains(word)).collect()
});

/// Whether `word`, in lower case, is on NLTK's list of English stop words.
pub fn is_stop_word(word: &str) -> bool {
    ENGLISH.contains(word)
}

/// Whether `word` is a stop word, but none of the negations and contrasts that opinions turn on.
pub fn is_filler(word: &str) -> bool {
    is_stop_word(word)
        && !word.ends_with("n't")
        && !matches!(word, "no" | "nor" | "not" | "but" | "too")
}

/// The language of `words`, unless it is English.
///
/// Detection is slow, and a guess on a few words, so a text in Latin letters is foreign only if
/// its small words say so too.
pub(crate) fn foreign_language(words: &[&Token<'_>]) -> Option<&'static str> {
    let count = |is: &dyn Fn(&str) -> bool| words.iter().filter(|word| is(&word.text)).count();
    let english = count(&|word| word.len() > 1 && is_stop_word(word));
    let other_script = count(&|word| word.starts_with(|c: char| c > '\u{24f}'));
    if english * 4 >= words.len() || english >= 3 && other_script > 0 {
        return None;
    }
    let foreign = count(&|word| !word.is_ascii() || word.len() > 1 && FOREIGN.contains(word));
    let is_foreign = other_script * 2 > words.len() || foreign > english.max(1);
    if !is_foreign && (words.len() < 8 || english * 10 > words.len()) {
        return None;
    }
    let text = words.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" ");
    // These are rare in reviews, and easily taken for Spanish or Italian.
    let guess = Detector::with_denylist(vec![Lang::Cat, Lang::Lat, Lang::Epo]).detect(&text)?;
    match guess.lang() {
        Lang::Eng if other_script * 2 <= words.len() => None,
        Lang::Cmn => Some("Chinese"),
        language
            if guess.is_reliable() || is_foreign && (words.len() >= 10 || other_script > 0) =>
        {
            Some(language.eng_name())
        }
        _ => is_foreign.then_some("an unidentified language"),
    }
}

//! Tells what reviewers found from what they feared, read, or remember of another product.

use subsumm_core::text::Link;

use crate::model::{Class, Tag, Word};

/// What the clauses of one review have been speaking of.
#[derive(Default, Clone, Copy, PartialEq)]
pub(super) enum Scope {
    #[default]
    Subject,
    /// "I was afraid it would leak"
    Imagined,
    /// "My old one broke"
    Rival,
}

impl Scope {
    /// Moves on to the next clause, and says whether it reports on the thing under review.
    pub fn is_about_subject(&mut self, words: &[Word], link: Link) -> bool {
        let comes_back =
            || words.iter().any(|word| matches!(word.text(), "this" | "these" | "new"));
        *self = match *self {
            _ if names_rival(words) => Self::Rival,
            _ if is_imagined(words) => Self::Imagined,
            Self::Rival if !comes_back() && (link == Link::Continues || looks_back(words)) => {
                Self::Rival
            }
            Self::Imagined if link == Link::Continues && !comes_back() && !states_fact(words) => {
                Self::Imagined
            }
            _ => Self::Subject,
        };
        *self == Self::Subject
    }
}

/// Whether another product is named before this one is, and not merely to compare with it.
fn names_rival(words: &[Word]) -> bool {
    for (at, word) in words.iter().enumerate() {
        if matches!(word.text(), "than" | "unlike" | "compared") {
            return false;
        }
        let before = at.checked_sub(1).map_or("", |before| words[before].text());
        let after = words.get(at + 1).map_or("", Word::text);
        let is_product = matches!(
            after,
            "one"
                | "ones"
                | "brand"
                | "brands"
                | "model"
                | "models"
                | "products"
                | "version"
                | "unit"
        );
        let is_rival = match word.text() {
            "others" | "competitors" => true,
            "used" => after == "to" && matches!(before, "i" | "we"),
            "old" | "previous" | "prior" | "former" => {
                is_product || matches!(before, "my" | "our" | "the" | "an" | "his" | "her")
            }
            "last" | "other" => {
                is_product
                    || matches!(before, "my" | "our" | "most" | "many" | "")
                        && word.text() == "other"
                    || before == "my"
            }
            _ => word.is(Class::RIVAL) && is_product,
        };
        if is_rival {
            return true;
        }
    }
    false
}

fn is_imagined(words: &[Word]) -> bool {
    let is_denied = |at: usize| words[..at].iter().any(|word| word.is(Class::NEGATION));
    words.iter().enumerate().any(|(at, word)| match word.text() {
        // "It tips over if you touch it" reports a fault.
        "if" | "unless" => at <= 1,
        "expected" => at <= 2 && at + 1 < words.len(),
        "say" | "said" | "says" | "complain" | "complained" | "mentioned" => {
            words[..at].iter().any(|word| matches!(word.text(), "people" | "some" | "they"))
        }
        // "Sturdier than I thought" and "no need to worry" are findings.
        _ => {
            word.is(Class::UNREAL)
                && at <= 4
                && !is_denied(at)
                && words[at.saturating_sub(2)].text() != "than"
        }
    })
}

/// "It leaked, too", after a sentence about the old one.
fn looks_back(words: &[Word]) -> bool {
    matches!(words[0].text(), "it" | "they" | "that" | "those" | "its" | "the")
        && words.iter().any(|word| {
            word.tag == Tag::Past || matches!(word.text(), "was" | "were" | "had" | "would")
        })
}

fn states_fact(words: &[Word]) -> bool {
    matches!(words[0].text(), "it" | "it's" | "they" | "the")
        && !words.iter().any(|word| matches!(word.text(), "would" | "will" | "might" | "could"))
}

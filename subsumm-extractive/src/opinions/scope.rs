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

/// Whether another product is named, and not merely to compare this one with it.
fn names_rival(words: &[Word]) -> bool {
    let text = |at: usize| words.get(at).map_or("", Word::text);
    let is_rival = |at: usize| {
        let (before, after) = (text(at.wrapping_sub(1)), text(at + 1));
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
        is_product
            || match text(at) {
                "others" | "competitors" => true,
                "old" | "previous" | "prior" | "former" => {
                    matches!(before, "my" | "our" | "the" | "an" | "his" | "her")
                }
                "other" => matches!(before, "my" | "our" | "most" | "many" | ""),
                _ => matches!(before, "my" | "our"),
            }
    };
    let first = (0..words.len()).find(|&at| words[at].is(Class::RIVAL) && is_rival(at));
    first.is_some_and(|at| !(0..at).any(|at| matches!(text(at), "than" | "unlike" | "compared")))
}

fn is_imagined(words: &[Word]) -> bool {
    (0..words.len().min(5)).filter(|&at| words[at].is(Class::UNREAL)).any(|at| {
        let before = &words[..at];
        match words[at].text() {
            // "It tips over if you touch it" reports a fault.
            "if" | "unless" => at <= 1,
            "expected" => at <= 2 && at + 1 < words.len(),
            "say" | "said" | "complain" | "complained" | "mentioned" => {
                before.iter().any(|word| matches!(word.text(), "people" | "some" | "they"))
            }
            // "Sturdier than I thought" and "no need to worry" are findings.
            _ => !before.iter().any(|word| word.is(Class::NEGATION) || word.text() == "than"),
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

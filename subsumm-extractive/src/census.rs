//! Which reviews count: those with English text that are not copies.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashSet};
use subsumm_core::text::{Kind, Token};
use subsumm_core::{Error, Result, Review, Summary};

use crate::language;
use crate::model::Word;

#[derive(Clone, Copy)]
pub(crate) enum Content {
    Blank,
    Foreign(&'static str),
    /// Copies have the same fingerprint, whatever their case, spacing and punctuation.
    English {
        fingerprint: u64,
    },
}

impl Content {
    /// `fields` has the tokens of the title and of the text.
    pub fn of<'a>(
        review: &Review,
        fields: [&[Token<'_>]; 2],
        words: impl Iterator<Item = &'a Word> + Clone,
    ) -> Self {
        let mut fingerprint = None;
        for tokens in fields {
            let content =
                || tokens.iter().filter(|token| token.is_word() || token.kind == Kind::Emoji);
            if content().next().is_some() {
                // A pasted text is a copy under any title, but "see title" is not.
                let mut hasher = FxBuildHasher.build_hasher();
                fingerprint.filter(|_| content().nth(4).is_none()).hash(&mut hasher);
                content().for_each(|token| token.text.hash(&mut hasher));
                fingerprint = Some(hasher.finish());
            }
        }
        let Some(fingerprint) = fingerprint else { return Self::Blank };
        language::foreign(review, words).map_or(Self::English { fingerprint }, Self::Foreign)
    }
}

#[derive(Default)]
pub(crate) struct Census {
    counts: Summary,
    seen: FxHashSet<u64>,
}

impl Census {
    /// Counts a review, and says whether it is to be read.
    pub fn admits(&mut self, content: Content) -> bool {
        match content {
            Content::English { fingerprint } => {
                self.counts.reviews += 1;
                return self.seen.insert(fingerprint);
            }
            Content::Foreign(language) => {
                *self.counts.other_languages.entry(language.to_owned()).or_default() += 1;
            }
            Content::Blank => {}
        }
        self.counts.skipped += 1;
        false
    }

    /// A summary with the counts and no points. It is an error if no review has text, or if over
    /// nine in ten are not English.
    pub fn finish(self) -> Result<Summary> {
        let Summary { reviews, skipped, other_languages, .. } = &self.counts;
        let count: usize = other_languages.values().sum();
        match other_languages.iter().max_by_key(|(_, count)| *count) {
            Some((found, _)) if count > 9 * reviews => Err(Error::UnsupportedLanguage {
                expected: "English",
                found: found.clone(),
                count,
                total: reviews + skipped,
            }),
            _ if *reviews == 0 => Err(Error::NoReviews { blank: *skipped }),
            _ => Ok(Summary { copies: reviews - self.seen.len(), ..self.counts }),
        }
    }
}

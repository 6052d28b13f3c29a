//! Names for an entity's own topics, from the phrases that its reviewers use.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use subsumm_core::Result;
use subsumm_core::text::{Kind, Token, is_ideograph, is_stop_word, span, tokens};

use crate::Opinions;
use crate::matching::Planes;
use crate::reader::HEADS;
use crate::reading::Opinion;

/// The reader is asked about this many phrases at most.
const MOST_PHRASES: usize = 150;
/// It must find a phrase this likely to be a name.
const IS_NAME: f32 = 0.85;
/// A word that follows "this" in such a share of its uses is the product itself.
const POINTED_AT: f32 = 0.1;

#[derive(Default)]
struct Uses {
    all: usize,
    after_this: usize,
    /// With a capital within a sentence that has few, as brands are.
    as_name: usize,
}

/// The phrases of one or two words in `sample`, and how they are used.
pub(crate) struct Phrases(FxHashMap<String, Uses>);

impl Phrases {
    pub fn count(opinions: &Opinions<'_>, sample: &[&Opinion]) -> Self {
        let mut phrases = FxHashMap::<String, Uses>::default();
        for typed in sample.iter().map(|opinion| opinions.typed(opinion)) {
            let tokens = tokens(typed);
            let is_capital =
                |token: &Token<'_>| typed[token.span.clone()].starts_with(char::is_uppercase);
            let has_few_capitals =
                tokens.iter().filter(|token| is_capital(token)).count() * 2 < tokens.len();
            for (at, length) in (0..tokens.len()).flat_map(|at| [(at, 1), (at, 2)]) {
                let is_plain = |own: &Token<'_>| own.kind == Kind::Word && !is_stop_word(&own.text);
                let Some(words) =
                    tokens.get(at..at + length).filter(|own| own.iter().all(is_plain))
                else {
                    continue;
                };
                let phrase = typed[span(words)].to_lowercase();
                if phrase.chars().count() > 2 || length == 2 && phrase.starts_with(is_ideograph) {
                    let uses = phrases.entry(phrase).or_default();
                    uses.all += 1;
                    uses.after_this +=
                        usize::from(at > 0 && matches!(&*tokens[at - 1].text, "this" | "these"));
                    uses.as_name +=
                        usize::from(at > 0 && has_few_capitals && is_capital(&words[0]));
                }
            }
        }
        Self(phrases)
    }

    /// Whether reviewers use `name` for the thing under review, in the singular or the plural.
    pub fn is_product(&self, name: &str) -> bool {
        let singular = name.strip_suffix('s').unwrap_or(name);
        let forms = [singular.to_owned(), format!("{singular}s")];
        let count = |of: fn(&Uses) -> usize| {
            forms.iter().filter_map(|form| self.0.get(form)).map(of).sum::<usize>()
        };
        count(|uses| uses.after_this) as f32 > POINTED_AT * count(|uses| uses.all) as f32
    }

    /// The frequent phrases that the reader takes for names of topics, and their planes.
    pub fn names(
        &self,
        opinions: &Opinions<'_>,
        is_known: impl Fn(&str) -> bool,
    ) -> Result<(Vec<String>, Planes)> {
        let least = 2.max(opinions.readings.len().ilog2() as usize / 2);
        let is_possible = |(phrase, uses): &(&String, &Uses)| {
            uses.all >= least
                && uses.as_name * 3 < uses.all
                && !self.is_product(phrase)
                && !is_known(phrase)
        };
        let mut phrases: Vec<_> = self.0.iter().filter(is_possible).collect();
        phrases.sort_unstable_by_key(|&(phrase, uses)| (Reverse(uses.all), phrase));
        let phrases: Vec<&String> =
            phrases.into_iter().map(|own| own.0).take(MOST_PHRASES).collect();
        let meanings = opinions.meanings(&phrases)?;
        let judgements = HEADS.judge(meanings.view());
        let names: Vec<usize> =
            (0..phrases.len()).filter(|&at| judgements[at].name >= IS_NAME).collect();
        Ok((
            names.iter().map(|&at| phrases[at].clone()).collect(),
            HEADS.topics(meanings.view()).select(&names),
        ))
    }
}

//! Between drafts and the units that a pointer network reads and writes.

use std::borrow::Cow;
use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use subsumm_core::Result;
use subsumm_core::rouge::{Rouge, Unit};
use subsumm_core::text::is_ideograph;
use subsumm_models::Search;
use subsumm_models::complaints::{Passage, Pointer};

use super::check::NUMBER;
use super::flaws::TOO_MANY;
use super::{Draft, Reading, abridge};
use crate::folded::Folded;

/// As in the paper.
const MOST_UNITS: usize = 40;
const MOST_WORDS: usize = 500;
/// What a flaw costs, beside an agreement from 0 to 1.
const FLAW: f64 = 0.15;

/// How a line is written.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decoding {
    /// How many unfinished lines are kept.
    pub beams: usize,
    /// A line has at least so many characters, or Latin words.
    pub shortest: usize,
    /// Above 1, longer lines are preferred.
    pub length_penalty: f32,
    /// How sure the corrector must be to replace an entity that the report does have.
    pub certainty: f32,
}

/// The words that `labels` most often need and their reports lack. None is a number, or a Latin name.
pub fn vocabulary<'a>(labels: impl IntoIterator<Item = (&'a Reading, &'a Draft)>) -> Vec<String> {
    let mut counts = FxHashMap::<String, usize>::default();
    let mut names = FxHashSet::default();
    for (reading, label) in labels {
        let report = &reading.report;
        names.extend(
            report.entities.iter().map(|entity| report.name(entity)).filter(|name| name.is_ascii()),
        );
        let own: FxHashSet<&str> = reading.units().into_iter().collect();
        let lacking =
            folded_units(&label.intention).into_iter().filter(|unit| !own.contains(&**unit));
        lacking.for_each(|unit| *counts.entry(unit).or_default() += 1);
    }
    let mut words: Vec<_> = counts
        .into_iter()
        .filter(|(word, count)| *count > 4 && !NUMBER.is_match(word) && !names.contains(&**word))
        .collect();
    words.sort_by_key(|(word, count)| (Reverse(*count), word.clone()));
    let marks = ["<end>", "<colon>"].map(String::from);
    marks.into_iter().chain(words.into_iter().map(|word| word.0)).take(MOST_WORDS).collect()
}

fn folded_units(text: &str) -> Vec<String> {
    let text = Folded::new(text).text;
    abridge::units(&text).map(|unit| text[unit].to_owned()).collect()
}

impl Reading {
    /// The words of `vocabulary` have their positions for numbers, and other units those after it.
    fn numbers<'a>(&'a self, vocabulary: &'a [String]) -> FxHashMap<&'a str, u32> {
        let all = vocabulary.iter().map(String::as_str).chain(self.units());
        all.zip(0..).collect::<Vec<_>>().into_iter().rev().collect()
    }

    /// What a network with `vocabulary` reads, or `None` if the report says nothing.
    pub fn passage(&self, vocabulary: &[String]) -> Option<Passage<'_>> {
        let numbers = self.numbers(vocabulary);
        let units: Vec<u32> = self.units().iter().map(|unit| numbers[unit]).collect();
        (!units.is_empty()).then(|| Passage { states: &self.states, hints: &self.hints, units })
    }

    /// What it should write, without the units that it cannot.
    pub fn target(&self, label: &Draft, vocabulary: &[String]) -> Vec<u32> {
        let numbers = self.numbers(vocabulary);
        let numbered = |text: &str| -> Vec<u32> {
            folded_units(text).iter().filter_map(|unit| numbers.get(&**unit).copied()).collect()
        };
        let names = label.names.iter().flat_map(|name| numbered(&name.text));
        let units = names.chain([Pointer::COLON]).chain(numbered(&label.intention));
        units.take(MOST_UNITS).chain([Pointer::END]).collect()
    }

    /// The drafts that `pointer` writes. The first agrees most with the rest, and has the fewest flaws.
    pub fn write(&self, pointer: &Pointer, decoding: &Decoding) -> Result<Vec<Draft>> {
        let Some(passage) = self.passage(pointer.vocabulary()) else { return Ok(Vec::new()) };
        let mut search = Search::new(decoding.beams, MOST_UNITS + 1);
        search.min_tokens = decoding.shortest.min(passage.units.len() / 2);
        (search.length_penalty, search.no_repeat) = (decoding.length_penalty, 3);
        let written = pointer.write(&passage, &search)?;
        let drafts: Vec<Draft> =
            written.iter().map(|text| self.draft(&text.tokens, pointer.vocabulary())).collect();
        let texts: Vec<String> = drafts.iter().map(Draft::text).collect();
        let mut rouge = Rouge::new(if self.is_chinese() { Unit::Character } else { Unit::Word });
        let merit = |(text, draft): (&String, Draft)| {
            // The check of words is for Chinese.
            let flaws = if self.is_chinese() { self.flaws(&draft.intention) } else { 0.0 };
            (flaws < TOO_MANY).then(|| (rouge.mean(text, &texts).rouge1.f1 - FLAW * flaws, draft))
        };
        let mut ranked: Vec<(f64, Draft)> = texts.iter().zip(drafts).filter_map(merit).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(ranked.into_iter().map(|own| own.1).collect())
    }

    fn draft(&self, units: &[u32], vocabulary: &[String]) -> Draft {
        let colon = units.iter().position(|&unit| unit == Pointer::COLON).unwrap_or(0);
        let [names, intention] =
            [&units[..colon], &units[colon..]].map(|units| self.spell(units, vocabulary));
        let intention =
            intention.trim_matches(|c: char| c.is_whitespace() || "，。、；：！,.;:!".contains(c));
        Draft {
            names: self.names_in(&Folded::new(&names).text),
            intention: intention.trim_start_matches('的').to_owned(),
        }
    }

    /// Each unit is spelled as the report has it, if it does.
    fn spell(&self, units: &[u32], vocabulary: &[String]) -> String {
        let (text, own, mut spelled) = (&self.report.text, self.units(), String::new());
        let is_traditional = self
            .units
            .iter()
            .filter(|unit| unit.len() == 3 && text.typed(unit) != text.get(unit))
            .count()
            * 10
            > own.len();
        for &unit in units.iter().filter(|&&unit| unit > Pointer::COLON) {
            let folded = vocabulary
                .get(unit as usize)
                .map_or_else(|| own[unit as usize - vocabulary.len()], String::as_str);
            let typed: Cow<'_, str> = match own.iter().position(|unit| *unit == folded) {
                Some(at) => text.typed(&self.units[at]).into(),
                None if folded == "," && self.is_chinese() => "，".into(),
                None if is_traditional => hanconv::s2t(folded).into(),
                None => folded.into(),
            };
            let is_spaced = |c: char| c.is_alphanumeric() && !is_ideograph(c);
            let is_after_word = spelled.ends_with(is_spaced)
                || !self.is_chinese() && spelled.ends_with([',', '.', '!', '?', ':', ')', '&']);
            spelled += if is_after_word && (typed.starts_with(is_spaced) || typed == "&") {
                " "
            } else {
                ""
            };
            spelled += &typed;
        }
        spelled
    }
}

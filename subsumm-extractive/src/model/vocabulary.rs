use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use subsumm_core::text::{Kind, Token, stem};

use super::class::{Class, SAME_POINT};

/// Unknown words are told apart by these endings, and take the rows after that of numbers.
const ENDINGS: [&str; 7] = ["ing", "ed", "ly", "er", "s", "y", ""];

/// What the forms of a word share: the hash of their stem.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u64);

impl Term {
    fn of_stem(stem: &str) -> Self {
        Self(FxBuildHasher.hash_one(stem))
    }
}

/// A word that the model knows.
#[derive(Debug)]
pub(crate) struct Entry {
    pub text: &'static str,
    pub class: Class,
    /// The usual name of the aspect that it speaks of, if it has one.
    pub aspect: Option<&'static str>,
    /// Its row in the tables, where frequent words come first.
    pub(super) row: usize,
    pub(super) term: Term,
}

impl Entry {
    /// Near 0 for "the" and near 1 for rare words: smooth inverse frequency under Zipf's law.
    pub fn rarity(&self) -> f32 {
        self.row as f32 / (self.row as f32 + 150.0)
    }

    /// Whether it is everyday English. Rarer entries include names and borrowed words.
    pub fn is_everyday(&self) -> bool {
        self.row < 12_000 && !self.class.contains(Class::UNKNOWN)
    }
}

pub(super) struct Vocabulary {
    entries: Vec<Entry>,
    rows: FxHashMap<&'static str, u32>,
}

impl Vocabulary {
    /// Each line has a word, a space and its stem.
    pub fn new(lines: &'static str) -> Self {
        let pairs = lines.lines().filter_map(|line| line.split_once(' '));
        let mut entries: Vec<Entry> = pairs
            .enumerate()
            .map(|(row, (text, stem))| Entry {
                text,
                class: Class::empty(),
                aspect: None,
                row,
                term: Term::of_stem(stem),
            })
            .collect();
        let mut rows: FxHashMap<_, _> = entries.iter().map(|entry| entry.text).zip(0..).collect();

        for entry in &mut entries {
            entry.class = match entry.row {
                0 => Class::NUMBER,
                row if row <= ENDINGS.len() => Class::UNKNOWN,
                _ if entry.text.contains(char::is_alphanumeric) => Class::empty(),
                _ => Class::MARK,
            };
        }
        for (class, text) in Class::members() {
            let at = *rows.entry(text).or_insert_with(|| {
                let (row, term) = (stand_in(text), Term::of_stem(&stem(text)));
                entries.push(Entry { text, class: Class::empty(), aspect: None, row, term });
                entries.len() as u32 - 1
            });
            entries[at as usize].class |= class;
        }
        let mut merged = FxHashMap::default();
        for &(aspect, group) in SAME_POINT {
            let terms = group.split_whitespace().map(|word| Term::of_stem(&stem(word)));
            merged.extend(terms.map(|term| (term, (Term::of_stem(group), Some(aspect)))));
        }
        for entry in &mut entries {
            (entry.term, entry.aspect) =
                merged.get(&entry.term).copied().unwrap_or((entry.term, None));
        }
        // Text that was tokenised before it reached us has "do n't".
        rows.insert("n't", rows["not"]);
        Self { entries, rows }
    }

    /// Whether `word` ends in "s", and has a form in "ing".
    pub fn can_be_present_verb(&self, word: &str) -> bool {
        let Some(base) = word.strip_suffix('s').filter(|base| base.len() > 2) else { return false };
        let doubled = format!("{base}{}", &base[base.len() - 1..]);
        [base, base.trim_end_matches('e'), &doubled]
            .iter()
            .any(|stem| self.rows.contains_key(&*format!("{stem}ing")))
    }

    /// The one word that means the same as these two.
    pub fn phrasal_verb(&self, verb: &str, particle: &str) -> Option<&Entry> {
        let single = match (verb, particle) {
            ("set", "up") | ("put", "together" | "up") => "assemble",
            ("stopped" | "stops" | "quit", "working") => "died",
            ("hold" | "holds" | "held", "up") => "durable",
            _ => return None,
        };
        self.rows.get(single).map(|&at| &self.entries[at as usize])
    }

    #[inline]
    pub fn look_up(&self, token: &Token<'_>) -> (&Entry, Term) {
        if let Some(&row) = self.rows.get(&*token.text) {
            let entry = &self.entries[row as usize];
            return (entry, entry.term);
        }
        match token.kind {
            Kind::Number => (&self.entries[0], Term::of_stem(&token.text)),
            _ => (&self.entries[stand_in(&token.text)], Term::of_stem(&stem(&token.text))),
        }
    }
}

fn stand_in(word: &str) -> usize {
    1 + ENDINGS.iter().take_while(|ending| !word.ends_with(*ending)).count()
}

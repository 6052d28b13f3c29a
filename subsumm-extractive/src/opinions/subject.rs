//! What reviewers call the thing under review.

use rustc_hash::FxHashMap;

use crate::model::{Class, Tag, Term, Word};

/// The noun of "this kettle" or "these boots", with the one before it if there are two.
pub(super) struct Name {
    modifier: Option<Word>,
    noun: Word,
    is_plural: bool,
}

impl Name {
    pub fn find(words: &[Word]) -> impl Iterator<Item = Self> {
        (0..words.len()).filter_map(|at| {
            let is_plural = match words[at].text() {
                "this" => false,
                "these" => true,
                _ => return None,
            };
            let is_name = |word: &&Word| word.tag == Tag::Noun && !word.is(Class::MARK);
            let nouns = words[at + 1..].iter().take_while(is_name).count();
            let (noun, before) = words[at + 1..][..nouns].split_last()?;
            let is_vague =
                noun.is(Class::THING | Class::LIGHT | Class::FUNCTION | Class::DEPENDENT);
            (!is_vague && !matches!(noun.text(), "price" | "size" | "morning" | "color")
                || noun.text() == "place")
                .then(|| Self { modifier: before.last().cloned(), noun: noun.clone(), is_plural })
        })
    }
}

/// The thing under review. That it is good or bad is a verdict, and no point.
#[derive(Debug, Default)]
pub(crate) struct Subject {
    /// "compost bin"
    name: Option<String>,
    terms: Vec<Term>,
    pub is_plural: bool,
}

impl Subject {
    pub(super) fn most_named(names: &[Name], reviews: usize) -> Self {
        let Some((noun, count)) = most_frequent(names.iter().map(|name| &name.noun)) else {
            return Self::default();
        };
        if count < 2 && reviews > 5 || count * 100 < reviews {
            return Self::default();
        }
        let namings = || names.iter().filter(|name| name.noun.term == noun.term);
        let is_plural = namings().filter(|name| name.is_plural).count() * 2 > count;
        let noun =
            namings().find(|name| name.is_plural == is_plural).map_or(noun, |name| &name.noun);
        let modifier = most_frequent(namings().filter_map(|name| name.modifier.as_ref()))
            .filter(|&(_, with_modifier)| with_modifier * 5 >= count * 2)
            .map(|(modifier, _)| modifier);

        let words: Vec<&Word> = modifier.into_iter().chain([noun]).collect();
        let mut terms: Vec<Term> = words.iter().map(|word| word.term).collect();
        let is_synonym = |term: &Term| {
            names.iter().filter(|name| name.noun.term == *term).count() * 3 >= count.max(4)
        };
        let other = most_frequent(
            names.iter().map(|name| &name.noun).filter(|other| other.term != noun.term),
        );
        terms.extend(other.map(|(other, _)| other.term).filter(is_synonym));
        let is_spelled = words.iter().all(|word| !word.is(Class::UNKNOWN | Class::NUMBER));
        let name =
            is_spelled.then(|| words.iter().map(|word| word.text()).collect::<Vec<_>>().join(" "));
        Self { is_plural: is_plural && name.is_some(), name, terms }
    }

    pub fn is_named_by(&self, word: &Word) -> bool {
        self.terms.contains(&word.term)
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

/// The first word of the most frequent term, and how often that occurs.
fn most_frequent<'a>(words: impl Iterator<Item = &'a Word>) -> Option<(&'a Word, usize)> {
    let mut counts: FxHashMap<Term, (&Word, usize)> = FxHashMap::default();
    for word in words {
        counts.entry(word.term).or_insert((word, 0)).1 += 1;
    }
    counts.into_values().max_by_key(|&(word, count)| (count, word.text()))
}

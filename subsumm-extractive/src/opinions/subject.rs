//! What reviewers call the thing under review.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::model::{Class, Tag, Term, Word};

/// The cosine from which a noun names the same thing as another.
const SAME_THING: f32 = 0.66;
/// Words that fit many things, and still make a good name in a verdict.
const NAMES: [&str; 6] = ["place", "machine", "tool", "kit", "toy", "system"];

/// A word, and its text in lower case even if the model does not know it.
type Noun = (Word, String);

/// What follows "this" or "these": "this little *compost bin*".
pub(super) struct Name {
    /// The last is the head.
    nouns: Vec<Noun>,
    is_plural: bool,
}

impl Name {
    /// The names in `words`, whose spans point into `source`.
    pub fn find(words: &[Word], source: &str) -> impl Iterator<Item = Self> {
        (0..words.len()).filter_map(|at| {
            let is_plural = match words[at].text() {
                "this" => false,
                "these" => true,
                _ => return None,
            };
            let rest = words[at + 1..].iter().skip_while(|word| word.text() == "little");
            let nouns = rest.take_while(|word| {
                (word.tag == Tag::Noun || word.tag == Tag::Comparative)
                    && !word.is(Class::MARK | Class::NUMBER | Class::PERSONAL)
            });
            let nouns: Vec<_> =
                nouns.map(|word| (word.clone(), spelling(&source[word.span.clone()]))).collect();
            let (head, text) = nouns.last()?;
            let vague = Class::LIGHT
                | Class::FUNCTION
                | Class::DEPENDENT
                | Class::PROPERTY
                | Class::JUDGEMENT
                | Class::DEGREE;
            let is_vague = head.is(vague) || head.is(Class::THING) && !NAMES.contains(&head.text());
            // "This item July 4"
            let is_vague = is_vague || matches!(nouns[0].0.text(), "item" | "product" | "thing");
            let looks_plural = text.ends_with('s') && !text.ends_with("ss") && text != "lens";
            let is_word = text.chars().all(char::is_alphabetic) && (text.len() > 2 || text == "tv");
            (!is_vague && is_word && looks_plural == is_plural).then_some(Self { nouns, is_plural })
        })
    }

    fn head(&self) -> &Noun {
        &self.nouns[self.nouns.len() - 1]
    }
}

/// The thing under review. That it is good or bad is a verdict, and no point.
#[derive(Debug, Default)]
pub(crate) struct Subject {
    /// "compost bin"
    name: Option<String>,
    /// The nouns that stand for it, the usual one first.
    nouns: Vec<Word>,
    /// Nouns that reviewers write with a capital.
    brands: Vec<Term>,
    pub is_plural: bool,
}

impl Subject {
    /// `opinions` come with the text that they point into.
    pub(super) fn new<'a>(
        names: &[Name],
        opinions: impl Iterator<Item = (&'a [Word], &'a str)> + Clone,
        reviews: usize,
    ) -> Self {
        let leading = |pronouns: [&str; 2]| {
            opinions.clone().filter(|(words, _)| pronouns.contains(&words[0].text())).count()
        };
        let is_one_thing = leading(["it", "it's"]) > 3 * leading(["they", "they're"]).max(2);
        let mut subject = Self { brands: brands(opinions), ..Self::most_named(names, reviews) };
        // "A well-liked Echo" is no description, and "these flies" are not the trap.
        let is_brand = subject.nouns.first().is_some_and(|noun| subject.is_brand(noun));
        if is_brand || subject.is_plural && is_one_thing {
            (subject.name, subject.is_plural) = (None, false);
        }
        subject
    }

    fn most_named(names: &[Name], reviews: usize) -> Self {
        let heads = by_frequency(names.iter().map(Name::head));
        let Some(&((head, _), count)) = heads.first() else { return Self::default() };
        let least = match reviews {
            ..=10 => 1,
            11..=30 => 2,
            _ => 3.max(reviews / 300),
        };
        if count < least + usize::from(reviews > 10 && !head.entry.is_everyday()) {
            return Self::default();
        }
        let namings = || names.iter().filter(|name| name.head().0.term == head.term);
        let is_plural = namings().filter(|name| name.is_plural).count() * 2 > count;
        let mut spellings: Vec<&Noun> =
            namings().filter(|name| name.is_plural == is_plural).map(Name::head).collect();
        spellings.sort_by_key(|noun| &noun.1);
        let head =
            spellings.chunk_by(|a, b| a.1 == b.1).max_by_key(|same| same.len()).map(|same| same[0]);
        let modifiers = by_frequency(namings().filter_map(|name| name.nouns.iter().nth_back(1)));
        let modifier = modifiers.first().filter(|((word, _), times)| {
            times * if word.entry.is_everyday() { 6 } else { 3 } >= count && *times > 1
                || *times == count && word.entry.is_everyday()
        });
        let name: Vec<&str> = modifier
            .map(|modifier| modifier.0)
            .into_iter()
            .chain(head)
            .map(|noun| &*noun.1)
            .collect();

        let is_frequent = |times: usize| times == count || times >= 2 && times * 8 >= count;
        let others =
            heads.iter().take(4).chain(modifiers.iter().take(2)).filter(|noun| is_frequent(noun.1));
        Self {
            name: Some(name.join(" ")),
            nouns: others.map(|((noun, _), _)| noun.clone()).collect(),
            brands: Vec::new(),
            is_plural,
        }
    }

    /// Whether `noun` is one of its names, or close to the usual one: "shoes" for boots.
    pub fn is_named_by(&self, noun: &Word) -> bool {
        self.nouns.iter().any(|own| own.term == noun.term)
            || self.nouns.first().is_some_and(|usual| usual.similarity(noun) >= SAME_THING)
    }

    pub fn is_brand(&self, word: &Word) -> bool {
        self.brands.binary_search(&word.term).is_ok()
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

/// In lower case, but "iPad" stays.
fn spelling(typed: &str) -> String {
    if typed.starts_with('i') && typed[1..].starts_with(char::is_uppercase) {
        typed.to_owned()
    } else {
        typed.to_lowercase()
    }
}

/// The nouns that often have a capital in the middle of a sentence: "Sony" and "G3", but not "USB".
fn brands<'a>(opinions: impl Iterator<Item = (&'a [Word], &'a str)>) -> Vec<Term> {
    let mut balances: FxHashMap<Term, i32> = FxHashMap::default();
    for (words, source) in opinions {
        let typed = |word: &Word| &source.as_bytes()[word.span.clone()];
        for pair in words
            .windows(2)
            .filter(|pair| pair[1].tag == Tag::Noun && typed(&pair[0])[0].is_ascii_lowercase())
        {
            let is_capitalized =
                matches!(typed(&pair[1]), [b'A'..=b'Z', b'a'..=b'z', ..] | [_, b'0'..=b'9', ..]);
            *balances.entry(pair[1].term).or_default() += if is_capitalized { 3 } else { -1 };
        }
    }
    let mut brands: Vec<Term> =
        balances.into_iter().filter(|&(_, balance)| balance >= 4).map(|(term, _)| term).collect();
    brands.sort();
    brands
}

/// The first noun of each term and how often the term occurs, the most frequent first.
fn by_frequency<'a>(nouns: impl Iterator<Item = &'a Noun>) -> Vec<(&'a Noun, usize)> {
    let mut counts: FxHashMap<Term, (&Noun, usize)> = FxHashMap::default();
    for noun in nouns {
        counts.entry(noun.0.term).or_insert((noun, 0)).1 += 1;
    }
    let mut counts: Vec<_> = counts.into_values().collect();
    counts.sort_by_key(|&((_, text), count)| (Reverse(count), text));
    counts
}

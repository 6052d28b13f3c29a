//! The few forms that a point may take, as patterns over one letter for each word.
//!
//! The patterns are narrow on purpose. Reviews say most things several times, so it costs little to
//! pass over a good sentence, and much to print a broken one.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use crate::model::{Class, Tag, Word};

/// The length of the longest statement.
pub(super) const MOST_WORDS: usize = 14;

/// A grammatical form.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// "The lid leaks"
    Sentence,
    /// "Holds a lot"
    VerbPhrase,
    /// What can follow "it is": "Easy to clean", "A good size".
    Description,
    /// "Great sound"
    NounPhrase,
    /// "Wish the cord were longer"
    Wish,
    /// Anything else: "I can't get the lid off"
    AsTyped,
}

/// The letters for the first of `words`, padded with zeros.
pub(super) fn letters(words: &[Word]) -> [u8; MOST_WORDS] {
    std::array::from_fn(|at| words.get(at).map_or(0, letter))
}

/// The letter that stands for a word. Capitals are parts of speech; the rest are single words.
fn letter(word: &Word) -> u8 {
    match word.text() {
        "a" | "an" => b'a',
        "the" | "its" | "their" | "your" | "my" | "our" => b't',
        "than" => b'<',
        "when" | "while" => b'W',
        "one" | "some" => b'1',
        "this" | "these" => b's',
        "it" | "they" => b'i',
        "them" => b'o',
        "it's" | "they're" => b'c',
        "there" => b'x',
        "is" | "are" | "was" | "were" | "isn't" | "aren't" | "wasn't" | "weren't" => b'b',
        "has" | "have" | "had" | "hasn't" => b'h',
        "be" | "been" | "being" => b'e',
        "does" | "do" | "did" => b'd',
        "no" => b'n',
        "to" => b'2',
        "of" => b'f',
        "as" | "like" | "inside" | "outside" => b'I',
        "all" => b'A',
        "lot" | "lots" | "bit" | "tad" | "plenty" | "ton" | "tons" => b'l',
        "and" | "&" | "or" => b'&',
        "," => b',',
        "wish" => b'w',
        "not" | "n't" | "never" | "way" | "little" | "enough" => b'R',
        _ if word.is(Class::DEGREE) => b'R',
        _ if word.is(Class::NEGATION)
            && word.text().ends_with('t')
            && word.tag != Tag::Preposition =>
        {
            b'M'
        }
        _ => match word.tag {
            Tag::Noun => b'N',
            Tag::Adjective => b'J',
            Tag::Comparative => b'K',
            Tag::Adverb => b'R',
            Tag::Verb => b'V',
            Tag::Present => b'Z',
            Tag::Past => b'D',
            Tag::Participle => b'P',
            Tag::Gerund => b'G',
            Tag::Auxiliary => b'M',
            Tag::Determiner => b'Q',
            Tag::Preposition => b'I',
            Tag::Particle => b'U',
            Tag::Number => b'#',
            Tag::Pronoun | Tag::Conjunction | Tag::Other => b'?',
        },
    }
}

struct Grammar {
    subject: Regex,
    predicate: Regex,
    description: Regex,
    noun_phrase: Regex,
    plain: Regex,
}

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let noun = "(?:R?[JP][&,]?){0,2}[NG#]{0,2}N";
    let thing = format!("(?:(?:a?lf|Af?)?[atsnQ1]?(?:{noun}|(?:R?J)?#N|N#)(?:&[at]?[JN]?N)?)");
    let place =
        format!("(?:U?[I2f](?:{thing}|GU?(?:[at]?J?N)?)|IA|W(?:[GPJ]U?(?:[at]?N)?|ibR?[JP]))");
    let purpose = "(?:2R?[VN]U?(?:&2?[VN]U?)?(?:[at]J?N?N|i)?)";
    let comparison = "(?:(?:al|aR)?R?K(?:&K)?<(?:[PD]|i[ZD]|t?J?N))";
    let quality =
        format!("(?:{comparison}|(?:al|aR)?R*(?:[JP]|RD)(?:(?:,R?J)?,?&R*[JP])?R?{purpose}?)");
    let manner = "(?:(?:al|aR)?R*[JRK](?:&R*[JR])?|al)";
    let rest = format!("(?:U?(?:{thing}|[io])?U?{manner}?(?:R?GU?R?|{purpose})?)");
    let action = format!("(?:R*(?:[ZDV]|[Md]R*[Vh]|hR*P){rest}|R*h{thing})");
    let state = format!("(?:R*(?:b|[Md]R*e)(?:{quality}|R*[an]{noun}{purpose}?|R*G{rest}|R*K))");
    let tail = format!("{place}{{0,2}}(?:&(?:{quality}|R?[ZDb]U?(?:[at]?J?N)?R?[JR]?){place}?)?");
    let whole = |pattern: &str| {
        let pattern = RegexBuilder::new(&format!("^{pattern}$")).unicode(false).build();
        pattern.expect("the grammar is valid")
    };
    Grammar {
        subject: whole("(?:[icxs]|s1|(?:1ft|[ts])?[JP]?[NG#]{0,2}N(?:[fI]tJ?N?N|&t?N)?)"),
        predicate: whole(&format!("(?:{action}|{state}){tail}")),
        description: whole(&format!("(?:{quality}|R*a{noun}{purpose}?){tail}")),
        plain: whole(concat!(
            "(?:(?:al|aR)?R{0,2}J(?:2VU?|I(?:[at]N|[GN]))?|RP|aJN(?:ItN)?",
            "|(?:tN?N)?(?:[ZV]R?[RJU]?|D(?:R|U|G)?|(?:M|[Md]R)V(?:[RJU]|aN)?)",
            "|[ZVh](?:a?R?JN?N|a?lfN|[RJ]I(?:[at]N|[GN])|IaJ?N)|[ZV]t?N[JR]|tN?NbR{0,2}[JP](?:2V)?)",
        )),
        noun_phrase: whole(&format!(
            "(?:n[NG]?[NG](?:P|{purpose})?|R*[JP](?:[&,]?R?J)?[NG]?N(?:&J?N)?){place}?"
        )),
    }
});

/// The length of the subject that `letters` start with, if a verb follows it.
pub(super) fn subject_length(letters: &[u8]) -> Option<usize> {
    if letters.first() == Some(&b'c') {
        return Some(1);
    }
    let verb = letters.iter().position(|letter| b"bhdMVZD".contains(letter))?;
    let length = letters[..verb].iter().rposition(|&letter| letter != b'R')? + 1;
    GRAMMAR.subject.is_match(&letters[..length]).then_some(length)
}

/// Whether `letters` can follow a subject.
pub(super) fn is_predicate(letters: &[u8]) -> bool {
    GRAMMAR.predicate.is_match(letters)
}

/// Whether `letters` can follow "it is".
pub(super) fn is_description(letters: &[u8]) -> bool {
    GRAMMAR.description.is_match(letters)
}

/// Whether `words` have one of the short forms that can be moved into another sentence.
pub(super) fn is_plain(words: &[Word]) -> bool {
    GRAMMAR.plain.is_match(&words.iter().map(letter).collect::<Vec<_>>())
}

/// The shape of words that have no subject.
pub(super) fn fragment(letters: &[u8]) -> Option<Shape> {
    match letters.iter().find(|&&letter| letter != b'R')? {
        b'w' => {
            let wished = letters.strip_prefix(b"w")?;
            is_predicate(&wished[subject_length(wished)?..]).then_some(Shape::Wish)
        }
        b'd' if letters.get(1) == Some(&b'V') => None,
        b'Z' | b'D' | b'M' | b'd' | b'h' if letters.len() > 1 && is_predicate(letters) => {
            Some(Shape::VerbPhrase)
        }
        b'J' | b'P' | b'n' if GRAMMAR.noun_phrase.is_match(letters) => Some(Shape::NounPhrase),
        // "Used as a stool" is about the writer.
        b'P' | b'D' if letters[0] != b'R' => None,
        b'J' | b'K' | b'P' | b'D' | b'a' => is_description(letters).then_some(Shape::Description),
        _ => None,
    }
}

/// A part of speech.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tag {
    Noun,
    Adjective,
    Comparative,
    Adverb,
    /// The plain form: "leak".
    Verb,
    /// "leaks"
    Present,
    Past,
    Participle,
    Gerund,
    /// A modal, or a finite form of "be", "have" or "do".
    Auxiliary,
    Determiner,
    Pronoun,
    Preposition,
    /// The "up" of "set up".
    Particle,
    Conjunction,
    Number,
    Other,
}

impl Tag {
    /// In the order of the network's outputs.
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 17] = {
        use Tag::*;
        [
            Noun, Adjective, Comparative, Adverb, Verb, Present, Past, Participle, Gerund, Auxiliary,
            Determiner, Pronoun, Preposition, Particle, Conjunction, Number, Other,
        ]
    };

    /// Whether it can be the main verb after a subject.
    pub fn is_finite(self) -> bool {
        matches!(self, Self::Verb | Self::Present | Self::Past | Self::Auxiliary)
    }

    pub fn is_verb(self) -> bool {
        self.is_finite() || matches!(self, Self::Participle | Self::Gerund)
    }
}

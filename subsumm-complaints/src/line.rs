use serde::Serialize;
use subsumm_core::Result;
use subsumm_core::text::is_ideograph;

/// An intention that starts so is still saying where, so no colon goes before it.
const CONTINUATIONS: [&str; 16] = [
    "旁", "附近", "周边", "对面", "门口", "口", "内", "里", "边", "与", "到", "至", "以", "段",
    "·", "（",
];

/// One report in one line.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The entities, a colon and the intention. It is empty if the report says nothing that may
    /// be shown.
    pub summary: String,
    /// What is wrong, or what is asked for.
    pub intention: String,
    /// Where, and who.
    pub entities: Vec<Mention>,
}

impl Line {
    /// Puts `entities` before `intention`, unless that names them already.
    pub fn new(entities: Vec<Mention>, intention: impl Into<String>) -> Self {
        let intention = intention.into();
        let mut names: Vec<&str> = entities.iter().map(|entity| &*entity.text).collect();
        if names.last().is_some_and(|name| intention.contains(name)) {
            names.retain(|name| !intention.contains(name));
        }
        let is_chinese = names.concat().chars().chain(intention.chars()).any(is_ideograph);
        let (gap, colon) = if is_chinese { ("", "：") } else { (", ", ": ") };
        let goes_on = CONTINUATIONS.iter().any(|word| intention.starts_with(word));
        let colon = if names.is_empty() || intention.is_empty() || goes_on { "" } else { colon };
        Self { summary: [&names.join(gap), colon, &intention].concat(), intention, entities }
    }
}

/// A named entity, as an exact slice of its report.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Mention {
    /// The text from `start` to `end`.
    pub text: String,
    /// What it names.
    pub kind: Kind,
    /// The byte offset at which it starts.
    pub start: usize,
    /// The byte offset at which it ends.
    pub end: usize,
}

/// What a [`Mention`] names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A city, a district, a road, an estate or a building.
    Location,
    /// A company, a school or an office.
    Organization,
    /// Someone other than the complainant.
    Person,
}

/// Finds named entities.
pub trait Recognizer: Send + Sync {
    /// For each text, its entities in order.
    fn recognize(&self, texts: &[&str]) -> Result<Vec<Vec<Mention>>>;
}

/// Turns reports into lines.
pub trait Condenser: Send + Sync {
    /// One line for each report, made on all cores.
    fn condense_all(&self, reports: &[&str]) -> Result<Vec<Line>>;

    /// The line of one report.
    fn condense(&self, report: &str) -> Result<Line> {
        Ok(self.condense_all(&[report])?.pop().unwrap_or_default())
    }
}

impl<C: Condenser + ?Sized> Condenser for Box<C> {
    fn condense_all(&self, reports: &[&str]) -> Result<Vec<Line>> {
        C::condense_all(self, reports)
    }
}

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use subsumm_core::Perspective;
use subsumm_models::{Form, Style, Tuning};
use toml::{Table, Value};

use crate::complaints::ComplaintSettings;
use crate::error::{Error, Result};

const PAPER: &str = include_str!("../presets/paper.toml");
const PRESETS: [(&str, &str); 3] = [
    ("laptop", include_str!("../presets/laptop.toml")),
    ("paper", ""),
    ("rotten-tomatoes", include_str!("../presets/rotten-tomatoes.toml")),
];

/// Everything that decides what a run learns. Start from a preset, and change it with TOML.
///
/// ```
/// let settings = subsumm_train::Settings::preset("laptop")?.with("stage1.steps = 200")?;
/// assert!(settings.to_string().contains("steps = 200"));
/// # Ok::<(), subsumm_train::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct Settings {
    pub(crate) seed: u64,
    pub(crate) k: usize,
    pub(crate) shared_generator: bool,
    pub(crate) sentiment: Stage,
    pub(crate) valuation: Stage,
    pub(crate) ranking: Ranking,
    pub(crate) stage1: Stage,
    pub(crate) stage2: Stage,
    pub(crate) contrast: Contrast,
    pub(crate) styles: BTreeMap<Perspective, Style>,
    #[serde(default)]
    pub(crate) complaints: ComplaintSettings,
}

/// How one model is fitted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stage {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub model: String,
    /// LoRA's, or 0 for full fine-tuning.
    #[serde(default)]
    pub rank: usize,
    pub epochs: f64,
    pub steps: Option<usize>,
    pub batch: usize,
    pub learning_rate: f64,
    pub schedule: Schedule,
    pub warmup: usize,
    pub weight_decay: f32,
    pub clip: f32,
    pub dropout: f32,
    pub validate_every: usize,
    pub validation_products: usize,
    pub patience: usize,
    /// A later model that beats the start replaces the best one unless it scores this much less.
    #[serde(default)]
    pub tolerance: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Schedule {
    Constant,
    Linear,
    Cosine,
    InverseRoot,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ranking {
    pub reviews: usize,
    pub margin: f32,
    pub projection: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Contrast {
    /// 0 for all.
    pub products: usize,
    pub candidates: usize,
    /// Of the search for each candidate.
    pub beams: usize,
    pub margin: f32,
    pub length_penalty: f32,
    pub smoothing: f32,
    pub form: Form,
    pub weights: BTreeMap<Perspective, f32>,
}

impl Settings {
    /// `laptop`, `paper` or `rotten-tomatoes`.
    pub fn preset(name: &str) -> Result<Self> {
        let Some((_, changes)) = PRESETS.iter().find(|preset| preset.0 == name) else {
            let known = PRESETS.map(|preset| preset.0).join(", ");
            return Err(Error::Settings(format!(
                "expected one of the presets {known}, found {name:?}"
            )));
        };
        toml::from_str::<Self>(PAPER).map_err(invalid)?.with(changes)
    }

    /// These settings, but for those in `toml`.
    pub fn with(&self, toml: &str) -> Result<Self> {
        let mut table = Table::try_from(self).map_err(invalid)?;
        overlay(&mut table, toml.parse().map_err(invalid)?);
        table.try_into().map_err(invalid)
    }

    /// These settings, but for one, such as `stage1.steps`. A `value` that is not TOML is a string.
    pub fn set(&self, key: &str, value: &str) -> Result<Self> {
        let value = value.trim().parse().unwrap_or_else(|_| Value::from(value.trim()));
        self.with(&format!("{key} = {value}"))
    }

    /// How many reviews a section is written from.
    pub fn k(&self) -> usize {
        self.k
    }

    fn check(&self) -> Result<(), String> {
        let Self { sentiment, valuation, stage1, stage2, ranking, contrast, .. } = self;
        let mut rules = vec![
            ("k above 0".to_owned(), self.k > 0),
            ("ranking.reviews above 1".to_owned(), ranking.reviews > 1),
            (
                "ranking.projection from 1 to 4096".to_owned(),
                (1..=4096).contains(&ranking.projection),
            ),
            (
                "contrast.candidates from 2 to 256".to_owned(),
                (2..=256).contains(&contrast.candidates),
            ),
            (
                "no model or rank for stage2, which has stage1's".to_owned(),
                stage2.model.is_empty() && stage2.rank == 0,
            ),
            (
                "a style and a weight for each section".to_owned(),
                self.styles.len() + contrast.weights.len() == 6,
            ),
        ];
        let names = ["sentiment", "valuation", "stage1", "stage2"];
        rules.extend(self.complaints.rules().map(|(rule, holds)| (rule.to_owned(), holds)));
        let stages = names.into_iter().zip([sentiment, valuation, stage1, stage2]);
        for (name, stage) in stages.chain(self.complaints.stages()) {
            let own = [
                ("rank up to 1024", stage.rank <= 1024),
                ("epochs above 0", stage.epochs > 0.0 && stage.epochs.is_finite()),
                ("steps above 0", stage.steps != Some(0)),
                ("batch from 1 to 65536", (1..=65_536).contains(&stage.batch)),
                ("learning_rate above 0", stage.learning_rate > 0.0),
                (
                    "learning_rate up to 1",
                    stage.learning_rate <= 1.0 || stage.schedule == Schedule::InverseRoot,
                ),
                ("dropout from 0 to below 1", (0.0..1.0).contains(&stage.dropout)),
                ("validate_every above 0", stage.validate_every > 0),
                ("validation_products above 0", stage.validation_products > 0),
                ("tolerance from 0", stage.tolerance >= 0.0),
                ("patience above 0", stage.patience > 0),
            ];
            rules.extend(own.map(|(rule, holds)| (format!("{name}.{rule}"), holds)));
        }
        match rules.into_iter().find(|(_, holds)| !holds) {
            Some((rule, _)) => Err(format!("expected {rule}")),
            None => Ok(()),
        }
    }
}

impl Serialize for Settings {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let settings = Self::deserialize(deserializer)?;
        settings.check().map_err(serde::de::Error::custom)?;
        Ok(settings)
    }
}

impl Default for Settings {
    /// The `laptop` preset.
    fn default() -> Self {
        Self::preset("laptop").expect("a valid preset")
    }
}

/// Every setting, as TOML.
impl std::fmt::Display for Settings {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&toml::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}

impl Stage {
    pub fn tuning(&self, seed: u64) -> Tuning {
        match self.rank {
            0 => Tuning::Full,
            rank => Tuning::Lora { rank, alpha: 2.0 * rank as f32, seed },
        }
    }
}

fn overlay(table: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (table.get_mut(&key), change) {
            (Some(Value::Table(inner)), Value::Table(changes)) => overlay(inner, changes),
            (_, change) => _ = table.insert(key, change),
        }
    }
}

fn invalid(error: impl ToString) -> Error {
    Error::Settings(error.to_string().trim().to_owned())
}

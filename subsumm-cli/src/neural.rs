//! The options of `--method subsumm`.

use anyhow::Result;
use clap::{Args, ValueEnum};
use subsumm::models::{Builder, Download, Source};
use subsumm::sampling::{
    Random, SentimentInformation, SentimentRandom, WeightedSentimentInformation,
};
use subsumm::{Device, KeyPoints, MULTILINGUAL_MODEL, Multilingual, Precision, Sampler, SubSumm};

use crate::progress::Progress;

/// The name of the model that is built in. A folder of that name is `./ready`.
pub const READY: &str = "ready";

#[derive(Args)]
#[command(next_help_heading = "Neural models")]
pub struct Neural {
    /// A folder or a Hugging Face hub id: a trained SubSumm model, or any BART [default: ready,
    /// the one in a build with the feature `checkpoints`]. With --multilingual, a copy of its model
    #[arg(long, value_name = "DIR|HUB_ID")]
    model: Option<String>,
    /// How to pick the reviews that a section is written from [default: sentiment-information]
    #[arg(long, value_enum)]
    sampler: Option<Strategy>,
    /// How many reviews to pick for each section [default: 10]
    #[arg(short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    k: Option<u16>,
    /// Score the reviews with the model's own RoBERTa and BART encoder, as the paper does
    #[arg(long)]
    scorers: bool,
    /// Print all that the model writes, whether the reviews back it or not. Much of it is false
    #[arg(long, conflicts_with = "words")]
    pub raw: bool,
    #[command(flatten)]
    hardware: Hardware,
}

#[derive(Args)]
pub struct Hardware {
    /// cpu, libtorch, cuda or cuda:N [default: cpu]
    #[arg(long)]
    device: Option<Device>,
    /// f32 or int8 [default: int8 on the cpu, and else f32]
    #[arg(long)]
    precision: Option<Precision>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Strategy {
    /// Any reviews
    Random,
    /// Any reviews of the right sentiment
    SentimentRandom,
    /// The most informative reviews of the right sentiment
    SentimentInformation,
    /// A draw that favours those
    WeightedSentimentInformation,
}

impl Neural {
    /// Whether any option is given that only `--method subsumm` has.
    pub fn is_given(&self) -> bool {
        self.raw || self.scorers || self.sampler.is_some() || self.k.is_some()
    }

    pub fn names_model(&self) -> bool {
        self.model.is_some() || self.hardware.is_given()
    }

    pub fn multilingual(&self, progress: &Progress) -> Result<Multilingual> {
        let model = Source::from(self.model.as_deref().unwrap_or(MULTILINGUAL_MODEL));
        Ok(Multilingual::load(
            model.on_download(download_reporter(progress)),
            &self.hardware.device(),
        )?)
    }

    pub fn summarizer(
        &self,
        key_points: KeyPoints,
        seed: u64,
        progress: &Progress,
    ) -> Result<SubSumm> {
        let model = model_source(self.model.as_deref().unwrap_or(READY))?;
        let strategy = self.sampler.unwrap_or(Strategy::SentimentInformation);
        let (model, device) =
            (model.on_download(download_reporter(progress)), &self.hardware.device());
        let sampler = strategy.sampler(self.k.map_or(Builder::K, usize::from))?;
        let mut builder = SubSumm::builder().sampler(sampler).seed(seed);
        if self.scorers {
            builder = builder.scorers(model.clone(), device)?;
        }
        builder = builder.models(model, device)?;
        Ok(if self.raw { builder.raw() } else { builder.grounding(key_points) }.build()?)
    }
}

impl Hardware {
    pub fn is_given(&self) -> bool {
        self.device.is_some() || self.precision.is_some()
    }

    pub fn device(&self) -> Device {
        at_precision(self.device.unwrap_or_default(), self.precision)
    }
}

pub fn at_precision(device: Device, precision: Option<Precision>) -> Device {
    device.with_precision(precision.unwrap_or(device.precision()))
}

impl Strategy {
    pub fn sampler(self, k: usize) -> Result<Box<dyn Sampler>> {
        Ok(match self {
            Self::Random => Box::new(Random::new(k)?),
            Self::SentimentRandom => Box::new(SentimentRandom::new(k)?),
            Self::SentimentInformation => Box::new(SentimentInformation::new(k)?),
            Self::WeightedSentimentInformation => Box::new(WeightedSentimentInformation::new(k)?),
        })
    }
}

pub fn model_source(name: &str) -> Result<Source> {
    match name {
        #[cfg(feature = "checkpoints")]
        READY => Ok(subsumm::ready_model()),
        #[cfg(not(feature = "checkpoints"))]
        READY => anyhow::bail!(
            "this build has no model of its own: name one from `subsumm train`, or build with \
             `--features checkpoints` for the ready one, which is for non-commercial use"
        ),
        _ => Ok(name.into()),
    }
}

pub fn complaint_model(name: &str) -> Result<Source> {
    #[cfg(feature = "checkpoints")]
    if name == READY {
        return Ok(subsumm::ready_complaint_model());
    }
    model_source(name)
}

pub fn download_reporter(progress: &Progress) -> impl Fn(Download<'_>) + Send + Sync + use<> {
    let (progress, current) = (progress.clone(), std::sync::Mutex::new(String::new()));
    move |download| {
        let (file, size) = (download.file, indicatif::DecimalBytes(download.total));
        if let Ok(mut current) = current.lock()
            && *current != file
        {
            file.clone_into(&mut current);
            progress.say(&format!("downloading {file} ({size})"));
        }
        progress.show(format!("{} of {size}", indicatif::DecimalBytes(download.done)));
    }
}

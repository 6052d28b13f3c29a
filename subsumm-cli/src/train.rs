//! `subsumm train`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use indicatif::HumanDuration;
use subsumm::data::read_text;
use subsumm::models::Source;
use subsumm::train::{ComplaintTraining, Corpus, Event, Settings, Tagged, Training};
use subsumm::{Device, Entity, Precision};

use crate::args::Columns;
use crate::neural::{Strategy, at_precision, complaint_model, download_reporter, model_source};
use crate::progress::Progress;

#[derive(Args)]
pub struct Train {
    recipe: Recipe,
    /// Entities with references, a table of reviews or reports, or an AmaSum folder
    #[arg(value_name = "FILE", required_unless_present = "show_settings")]
    files: Vec<PathBuf>,
    /// The model's folder. Run the same command again to resume
    #[arg(short, long, value_name = "DIR", required_unless_present = "show_settings")]
    output: Option<PathBuf>,
    /// Entities to validate on [default: every tenth]
    #[arg(long, value_name = "FILE")]
    validation: Vec<PathBuf>,
    /// Go on from this trained model's weights; "ready" is the one that is built in
    #[arg(long, value_name = "DIR|HUB_ID")]
    from: Option<String>,

    /// laptop, paper or rotten-tomatoes
    #[arg(long, default_value = "laptop")]
    preset: String,
    /// A TOML file of changes to the preset
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// One more change, such as stage1.steps=200
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print every setting, and train nothing
    #[arg(long)]
    show_settings: bool,
    /// How to pick reviews [default: the paper's way for each recipe]
    #[arg(long, value_enum)]
    sampler: Option<Strategy>,

    /// cpu, libtorch, cuda or cuda:N; several share each batch
    #[arg(long, value_delimiter = ',', default_value = "cpu,cpu")]
    device: Vec<Device>,
    /// Of the weights that LoRA leaves alone: f32 or int8 [default: int8 on the cpu]
    #[arg(long)]
    precision: Option<Precision>,
    #[command(flatten)]
    columns: Columns,
}

#[derive(Clone, Copy, ValueEnum)]
enum Recipe {
    /// RoBERTa learns the stars
    Sentiment,
    /// BART's encoder learns which reviews say most
    Valuation,
    /// BART learns to write the references
    Stage1,
    /// That model writes several versions of each section
    Candidates,
    /// It learns to prefer the better ones
    Stage2,
    /// All of these, in order
    All,
    /// A BiLSTM-CRF learns Chinese entities from files of BIO tags, for `complaints` to use
    Entities,
    /// The networks of `subsumm complaints --method neural` learn from reports, with or without titles
    Complaints,
}

pub fn run(args: &Train) -> Result<()> {
    let settings = args.settings()?;
    let Some(output) = args.output.as_ref().filter(|_| !args.show_settings) else {
        return Ok(write!(io::stdout(), "{settings}")?);
    };
    let progress = Progress::new(&[])?;
    let devices: Vec<Device> =
        args.device.iter().map(|&device| at_precision(device, args.precision)).collect();
    match args.recipe {
        Recipe::Entities | Recipe::Complaints => {
            complaints(args, ComplaintTraining::new(output, settings).device(devices[0]), &progress)
        }
        _ => reviews(args, output, settings, &devices, &progress),
    }?;
    progress.say(&format!("done; metrics and plots are in {}", output.join("runs").display()));
    Ok(())
}

fn complaints(args: &Train, training: ComplaintTraining, progress: &Progress) -> Result<()> {
    let start = args.from.as_deref().map(complaint_model).transpose()?;
    let training = start
        .into_iter()
        .fold(training.on_event(reporter(progress)), ComplaintTraining::start_from);
    if let Recipe::Entities = args.recipe {
        let read = |path: &PathBuf| {
            Tagged::parse(&read_text(path)?).with_context(|| path.display().to_string())
        };
        let read = |files: &[PathBuf]| {
            anyhow::Ok(files.iter().map(read).collect::<Result<Vec<_>>>()?.concat())
        };
        return Ok(training.entities(read(&args.files)?, read(&args.validation)?)?);
    }
    let read = |files| crate::job::reviews(args.columns.reader(), files, progress);
    let (reports, validation) = (read(&args.files)?, read(&args.validation)?);
    let titled = reports.iter().filter(|report| report.title.is_some()).count();
    progress.say(&format!("{} reports, {titled} of them with titles", reports.len()));
    Ok(training.reports(&reports, &validation)?)
}

fn reviews(
    args: &Train,
    output: &Path,
    settings: Settings,
    devices: &[Device],
    progress: &Progress,
) -> Result<()> {
    let corpus = args.corpus(progress)?;
    let sampler = args.sampler.map(|strategy| strategy.sampler(settings.k())).transpose()?;
    let start: Option<Source> = args.from.as_deref().map(model_source).transpose()?;

    let training =
        Training::new(output, corpus, settings).devices(devices)?.on_event(reporter(progress));
    let training = sampler.into_iter().fold(training, Training::sampler);
    let training = start.into_iter().fold(training, Training::start_from);
    match args.recipe {
        Recipe::Sentiment => training.sentiment(),
        Recipe::Valuation => training.valuation(),
        Recipe::Stage1 => training.stage1(),
        Recipe::Candidates => training.candidates(),
        Recipe::Stage2 => training.stage2(),
        _ => training.all(),
    }?;
    Ok(())
}

impl Train {
    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::preset(&self.preset)?;
        if let Some(path) = &self.settings {
            let name = || path.display().to_string();
            settings = settings
                .with(&std::fs::read_to_string(path).with_context(name)?)
                .with_context(name)?;
        }
        self.set.iter().try_fold(settings, |settings, change| {
            let (key, value) = change.split_once('=').context("--set expects KEY=VALUE")?;
            Ok(settings.set(key, value)?)
        })
    }

    fn corpus(&self, progress: &Progress) -> Result<Corpus> {
        let (mut files, mut validation) = (self.files.clone(), self.validation.clone());
        // The official AmaSum download has a folder for each split.
        if let [root] = &self.files[..]
            && root.join("train").is_dir()
        {
            files = vec![root.join("train")];
            validation.extend(
                Some(root.join("valid"))
                    .filter(|valid| self.validation.is_empty() && valid.is_dir()),
            );
        }
        let read = |files| {
            crate::job::entities(self.columns.reader(), files, progress)
                .collect::<Result<Vec<Entity>, _>>()
        };
        let corpus = Corpus::new(read(&files)?, read(&validation)?)?;
        if corpus.uses_key_points() {
            progress.say("found no references, so key points stand in for them");
        }
        let (training, validation) = (corpus.training().len(), corpus.validation().len());
        progress.say(&format!(
            "{training} sets of reviews to train on, and {validation} to validate on"
        ));
        Ok(corpus)
    }
}

fn reporter(progress: &Progress) -> impl Fn(Event<'_>) + Send + Sync + 'static {
    let (report_download, progress) = (download_reporter(progress), progress.clone());
    move |event| match event {
        Event::Download(download) => report_download(download),
        Event::Step { run, done, total, loss, left } => {
            let loss = loss.map_or(String::new(), |loss| format!("loss {loss:.3}, "));
            let message = format!("{run}: {done} of {total}, {loss}{} left", HumanDuration(left));
            progress.advance(done, total, message);
        }
        Event::Validation { run, validation, is_best } => {
            let measures =
                validation.measures.iter().map(|(name, value)| format!("{name} {value:.3}"));
            let (step, saved) = (validation.step, if is_best { " (saved)" } else { "" });
            progress.say(&format!(
                "{run} at step {step}: {}{saved}",
                measures.collect::<Vec<_>>().join(", ")
            ));
        }
        _ => {}
    }
}

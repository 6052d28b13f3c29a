//! Scores a complaint model and its parts on reports with titles, and its recogniser on BIO tags.
//!
//! ```sh
//! cargo run --release --features train --example complaint_scores -- my-model test.jsonl [test.bio]
//! ```

use std::error::Error;

use rayon::prelude::*;
use subsumm::complaints::neural::{Draft, Manifest, Neural, Reading};
use subsumm::complaints::{Condenser, Extract};
use subsumm::models::complaints::{Pointer, Tagger};
use subsumm::models::{Checkpoint, Source, Tuning};
use subsumm::rouge::{Interval, Rouge, Unit};
use subsumm::train::{Repairs, Tagged, entity_f1};
use subsumm::{Device, SummaryError};

fn report(name: &str, summaries: &[String], references: &[String]) {
    let mut rouge = Rouge::new(Unit::suited_to(&references[0]));
    let scores = summaries
        .iter()
        .zip(references)
        .map(|(summary, reference)| rouge.score(summary, reference));
    let f1: Vec<[f64; 3]> =
        scores.map(|own| [own.rouge1.f1, own.rouge2.f1, own.rouge_l.f1]).collect();
    let intervals = [0, 1, 2].map(|kind| {
        Interval::bootstrap(&f1.iter().map(|own| 100.0 * own[kind]).collect::<Vec<_>>(), 0)
    });
    let shown = intervals
        .iter()
        .flatten()
        .map(|own| format!("{:.1} ±{:.1}", own.mean, (own.high - own.low) / 2.0));
    println!("{name}\t{}", shown.collect::<Vec<_>>().join("\t"));
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, model, file, tagged @ ..] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: complaint_scores MODEL REPORTS [TAGS]".into());
    };
    let mut reports = subsumm::read(file)?;
    reports.retain(|report| report.title.is_some());
    let titles: Vec<String> = reports.iter().filter_map(|report| report.title.clone()).collect();
    let texts: Vec<&str> = reports.iter().map(|report| &*report.text).collect();
    titles.first().ok_or("expected reports with titles, found none")?;

    let (source, device) = (&Source::from(model), &Device::cpu());
    let (neural, manifest) = (Neural::load(model, device)?, Manifest::read(source)?);
    let readings = neural.read(&texts)?;
    let each = |write: &(dyn Fn(&Reading) -> Result<String, SummaryError> + Sync)| {
        readings.par_iter().map(write).collect::<Result<Vec<_>, _>>()
    };
    let labels: Vec<_> =
        readings.iter().zip(&titles).map(|(own, title)| (own, own.label(Some(title)))).collect();
    let pseudo_labels: Vec<String> = labels.iter().map(|own| own.1.text()).collect();

    println!("R-1, R-2 and R-L against the titles");
    let extracted: Vec<String> =
        Extract::new().condense_all(&texts)?.into_iter().map(|line| line.summary).collect();
    report("embedded", &extracted, &titles);
    let lines = each(&|reading| Ok(neural.line(reading)?.summary))?;
    report("five steps", &lines, &titles);
    let uncorrected =
        Neural::with_manifest(source, Manifest { corrector: None, ..manifest.clone() }, device)?;
    report(
        "without the corrector",
        &each(&|reading| Ok(uncorrected.line(reading)?.summary))?,
        &titles,
    );
    if let Ok(intention) = Checkpoint::open(source.folder("intention")) {
        let pointer = Pointer::new(&intention, Tuning::Frozen)?;
        let write = |reading: &Reading| {
            Ok(reading
                .write(&pointer, &manifest.decoding)?
                .first()
                .map(Draft::text)
                .unwrap_or_default())
        };
        report("without entities", &each(&write)?, &titles);
    }
    println!("Against the pseudo-labels");
    report("embedded, by pseudo-label", &extracted, &pseudo_labels);
    report("five steps, by pseudo-label", &lines, &pseudo_labels);

    let Repairs { foreign, own, spoiled, .. } =
        Repairs::measure(&labels, |reading, draft| neural.correct(reading, draft))?;
    println!(
        "repaired from another report, from the same; right ones changed\t{:.1}\t{:.1}\t{:.1}",
        100.0 * foreign,
        100.0 * own,
        100.0 * spoiled
    );
    for file in tagged {
        let tagger = Tagger::new(&Checkpoint::open(source.folder("entities"))?, Tuning::Frozen)?;
        println!(
            "entity F1\t{:.1}",
            100.0 * entity_f1(&tagger, &Tagged::parse(&subsumm::data::read_text(file)?)?)?
        );
    }
    Ok(())
}

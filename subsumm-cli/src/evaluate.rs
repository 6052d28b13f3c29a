use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use subsumm::data::{Format, Sheet, read_summaries};
use subsumm::rouge::Interval;
use subsumm::{Entity, Evaluation, SectionScores, Summary, summarize_each};

use crate::args::Evaluate;
use crate::progress::Progress;

pub fn run(Evaluate { job, predictions, joined }: &Evaluate) -> Result<()> {
    let progress = Progress::new(&job.input.files)?;
    let mut evaluation = Evaluation::new();
    let mut done = 0;
    let mut add = |entity: &Entity, summary: &Summary| {
        let add = if *joined { Evaluation::add_joined } else { Evaluation::add };
        add(&mut evaluation, summary, &entity.references);
        done += 1;
        progress.count(done);
    };
    match predictions {
        Some(path) => {
            let summaries = read_summaries(path)?;
            for entity in job.entities(&progress) {
                let entity = entity?;
                let missing = || {
                    format!("{}: expected a summary of {:?}, found none", path.display(), entity.id)
                };
                add(&entity, summaries.get(&entity.id).with_context(missing)?);
            }
        }
        None => summarize_each(
            &*job.summarizer(&progress)?,
            job.entities(&progress),
            |entity, summary| {
                if let Err(error) = &summary {
                    progress.say(&format!("{:?} scores zero: {error}", entity.id));
                }
                add(&entity, &summary.unwrap_or_default());
                anyhow::Ok(())
            },
        )?,
    }
    let scores = evaluation.scores(job.seed);
    ensure!(
        !scores.is_empty(),
        "expected entities with \"references\" to score against, found none"
    );
    drop(progress);
    let inputs = [job.files(), predictions.iter().cloned().collect()].concat();
    job.output.write(&inputs, |out| Ok(print(out, &scores, job.output.format())?))
}

fn print(out: &mut dyn Write, scores: &[SectionScores], format: Format) -> io::Result<()> {
    match format {
        Format::Json => return writeln!(out, "{}", serde_json::to_string_pretty(scores)?),
        Format::JsonLines => {
            return scores
                .iter()
                .try_for_each(|row| writeln!(out, "{}", serde_json::to_string(row)?));
        }
        _ => {}
    }
    let mut sheet =
        Sheet::new(["section", "entities", "words", "ROUGE-1", "ROUGE-2", "ROUGE-L", "ROUGE-Lsum"]);
    for row in scores {
        let sizes =
            [row.section.to_string(), row.entities.to_string(), format!("{:.1}", row.words)];
        let rouges = [row.rouge1, row.rouge2, row.rouge_l, row.rouge_lsum].map(percent);
        sheet.push(sizes.into_iter().chain(rouges).map(Into::into));
    }
    sheet.write(&mut *out, format)?;
    if matches!(format, Format::Text | Format::Markdown) {
        writeln!(out, "\nF1 × 100, with 95% confidence intervals.")?;
    }
    Ok(())
}

fn percent(Interval { mean, low, high }: Interval) -> String {
    format!("{:.2} ({:.2}–{:.2})", mean * 100.0, low * 100.0, high * 100.0)
}

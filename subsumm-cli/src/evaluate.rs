use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use subsumm::data::read_summaries;
use subsumm::rouge::Interval;
use subsumm::{Entity, Evaluation, SectionScores, Summary, summarize_each};

use crate::args::{Evaluate, Format};
use crate::job::Progress;

pub fn run(Evaluate { job, predictions, joined }: &Evaluate) -> Result<()> {
    let progress = Progress::new(&job.files)?;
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
            for entity in job.columns.entities(&job.files, &progress) {
                let entity = entity?;
                let missing = || {
                    format!("{}: expected a summary of {:?}, found none", path.display(), entity.id)
                };
                add(&entity, summaries.get(&entity.id).with_context(missing)?);
            }
        }
        None => summarize_each(
            &*job.summarizer(&progress)?,
            job.columns.entities(&job.files, &progress),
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
    job.write(predictions.as_ref(), |out| Ok(print(out, &scores, job.format)?))
}

fn print(out: &mut dyn Write, scores: &[SectionScores], format: Format) -> io::Result<()> {
    let is_markdown = match format {
        Format::Json => return writeln!(out, "{}", serde_json::to_string_pretty(scores)?),
        Format::Jsonl => {
            return scores
                .iter()
                .try_for_each(|row| writeln!(out, "{}", serde_json::to_string(row)?));
        }
        Format::Text => false,
        Format::Markdown => true,
    };
    let mut row = |cells: [&str; 7]| match cells {
        _ if is_markdown => writeln!(out, "| {} |", cells.join(" | ")),
        [section, entities, words, one, two, l, lsum] => {
            writeln!(out, "{section:8} {entities:>8} {words:>6}  {one:20} {two:20} {l:20} {lsum}")
        }
    };
    row(["section", "entities", "words", "ROUGE-1", "ROUGE-2", "ROUGE-L", "ROUGE-Lsum"])?;
    if is_markdown {
        row(["---"; 7])?;
    }
    for scores in scores {
        let [one, two, l, lsum] =
            [scores.rouge1, scores.rouge2, scores.rouge_l, scores.rouge_lsum].map(percent);
        let (section, entities) = (scores.section.to_string(), scores.entities.to_string());
        row([&section, &entities, &format!("{:.1}", scores.words), &one, &two, &l, &lsum])?;
    }
    writeln!(out, "\nF1 × 100, with 95% confidence intervals.")
}

fn percent(Interval { mean, low, high }: Interval) -> String {
    format!("{:.2} ({:.2}–{:.2})", mean * 100.0, low * 100.0, high * 100.0)
}

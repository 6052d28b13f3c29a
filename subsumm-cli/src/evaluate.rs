use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use subsumm::data::{Format, Sheet, read_summaries};
use subsumm::rouge::Interval;
use subsumm::{
    Entity, Evaluation, SectionScores, Summarizer, Summary, TopicEvaluation, TopicScores,
    summarize_each,
};

use crate::args::Evaluate;
use crate::progress::Progress;

pub fn run(Evaluate { job, predictions, joined, named }: &Evaluate) -> Result<()> {
    let progress = Progress::new(&job.input.files)?;
    let mut evaluation = Evaluation::new();
    let mut topics = if *named { TopicEvaluation::by_name() } else { TopicEvaluation::new() };
    let mut done = 0;
    let mut add = |entity: &Entity, summary: &Summary| {
        let add = if *joined { Evaluation::add_joined } else { Evaluation::add };
        add(&mut evaluation, summary, &entity.references);
        topics.add(&summary.topics, &entity.topics);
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
        None if *named => {
            job.check()?;
            let key_points = job.key_points(&progress)?;
            for entity in job.entities(&progress) {
                let entity = entity?;
                if entity.topics.is_empty() {
                    continue;
                }
                let named =
                    key_points.clone().topics(entity.topics.iter().map(|topic| &topic.name));
                let summary = named.and_then(|named| named.summarize(&entity.reviews));
                add(&entity, &summary.with_context(|| format!("no summary for {:?}", entity.id))?);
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
    let (scores, topics) = (evaluation.scores(job.seed), topics.scores());
    ensure!(
        !scores.is_empty() || topics.is_some(),
        "expected entities with \"references\", or with \"topics\" of ten reviews or more, to score against, found none"
    );
    drop(progress);
    let inputs = [job.files(), predictions.iter().cloned().collect()].concat();
    job.output.write(&inputs, |out| Ok(print(out, &scores, topics, job.output.format())?))
}

fn print(
    out: &mut dyn Write,
    scores: &[SectionScores],
    topics: Option<TopicScores>,
    format: Format,
) -> io::Result<()> {
    let rows: Vec<_> =
        scores.iter().map(|row| json!(row)).chain(topics.map(|row| json!(row))).collect();
    match format {
        Format::Json => return writeln!(out, "{:#}", json!(rows)),
        Format::JsonLines => return rows.iter().try_for_each(|row| writeln!(out, "{row}")),
        _ => {}
    }
    let mut sheet = if scores.is_empty() { Sheet::default() } else { rouge_sheet(scores) };
    if let Some(TopicScores { themes, f1, count, top, .. }) = topics {
        let mut own =
            Sheet::new(["section", "themes", "F1", "count error", "largest complaints found"]);
        let found =
            top.map_or("none labelled".to_owned(), |share| format!("{:.0}%", share * 100.0));
        own.push(
            [
                "topics".to_owned(),
                themes.to_string(),
                format!("{f1:.3}"),
                format!("{count:.3}"),
                found,
            ]
            .map(Into::into),
        );
        sheet.append(own);
    }
    sheet.write(&mut *out, format)?;
    if matches!(format, Format::Text | Format::Markdown) && !scores.is_empty() {
        writeln!(out, "\nROUGE is F1 × 100, with 95% confidence intervals.")?;
    }
    Ok(())
}

fn rouge_sheet(scores: &[SectionScores]) -> Sheet {
    let mut sheet =
        Sheet::new(["section", "entities", "words", "ROUGE-1", "ROUGE-2", "ROUGE-L", "ROUGE-Lsum"]);
    for row in scores {
        let sizes =
            [row.section.to_string(), row.entities.to_string(), format!("{:.1}", row.words)];
        let rouges = [row.rouge1, row.rouge2, row.rouge_l, row.rouge_lsum].map(percent);
        sheet.push(sizes.into_iter().chain(rouges).map(Into::into));
    }
    sheet
}

fn percent(Interval { mean, low, high }: Interval) -> String {
    format!("{:.2} ({:.2}–{:.2})", mean * 100.0, low * 100.0, high * 100.0)
}

use anyhow::{Result, bail, ensure};
use subsumm::data::{Report, Writer};
use subsumm::{Entity, Summary, summarize_each};

use crate::args::Job;
use crate::progress::Progress;

/// An entity that cannot be summarised keeps its place in the output, with the reason. The run
/// fails only if none can be.
pub fn run(job: &Job, allow_empty: bool) -> Result<()> {
    let progress = Progress::new(&job.input.files)?;
    let summarizer = job.summarizer(&progress)?;
    job.output.write(&job.files(), |out| {
        let mut writer = Writer::new(out, job.output.format());
        // Failures wait for a success, so that a run that fails prints no results.
        let mut waiting: Vec<(Entity, Summary, Option<String>)> = Vec::new();
        let (mut written, mut read, mut foreign) = (0, 0, 0);
        summarize_each(&*summarizer, job.entities(&progress), |mut entity, summary| {
            let (is_ready, count) =
                (allow_empty || written > 0 || summary.is_ok(), entity.reviews.len());
            let error = summary.as_ref().err().map(ToString::to_string);
            let summary = summary.unwrap_or_else(|_| {
                entity.reviews = Vec::new();
                Summary { skipped: count, ..Summary::default() }
            });
            (read, foreign) =
                (read + count, foreign + summary.other_languages.values().sum::<usize>());
            waiting.push((entity, summary, error));
            for (Entity { id, name, reviews, .. }, summary, error) in
                waiting.drain(..if is_ready { waiting.len() } else { 0 })
            {
                let report = Report {
                    id: &id,
                    name: name.as_deref(),
                    summary: &summary,
                    error: error.as_deref(),
                };
                progress.aside(|| writer.write_with_reviews(&report, &reviews))?;
                error.inspect(|error| progress.say(&format!("no summary for {id:?}: {error}")));
                written += 1;
            }
            progress.count(written);
            anyhow::Ok(())
        })?;
        if let Some((entity, _, Some(error))) = waiting.first() {
            bail!("no summary for {:?}: {error}", entity.id);
        }
        ensure!(written > 0, "expected reviews, found none");
        if foreign * 20 > read {
            progress.say(&format!(
                "skipped {foreign} reviews that are not in English; --multilingual reads them"
            ));
        }
        progress.aside(|| writer.finish())?;
        Ok(())
    })
}

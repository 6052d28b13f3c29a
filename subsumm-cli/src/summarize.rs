use anyhow::{Result, bail, ensure};
use subsumm::data::{Report, Writer};
use subsumm::{Entity, Summary, SummaryError, summarize_each};

use crate::args::Job;
use crate::progress::Progress;

/// An entity that cannot be summarised keeps its place in the output, with the reason. The run
/// fails only if none can be.
pub fn run(job: &Job) -> Result<()> {
    let progress = Progress::new(&job.input.files)?;
    let summarizer = job.summarizer(&progress)?;
    job.output.write(&job.files(), |out| {
        let mut writer = Writer::new(out, job.output.format());
        // Failures wait for a success, so that a run that fails prints no results.
        let mut waiting = Vec::new();
        let mut written = 0;
        summarize_each(&*summarizer, job.entities(&progress), |entity, summary| {
            let is_ready = written > 0 || summary.is_ok();
            waiting.push(Outcome::new(entity, summary));
            for Outcome { id, name, summary, error } in waiting.extract_if(.., |_| is_ready) {
                let report = Report {
                    id: &id,
                    name: name.as_deref(),
                    summary: &summary,
                    error: error.as_deref(),
                };
                progress.aside(|| writer.write(&report))?;
                error.inspect(|error| progress.say(&format!("no summary for {id:?}: {error}")));
                written += 1;
            }
            progress.count(written);
            anyhow::Ok(())
        })?;
        if let Some(Outcome { id, error: Some(error), .. }) = waiting.first() {
            bail!("no summary for {id:?}: {error}");
        }
        ensure!(written > 0, "expected reviews, found none");
        progress.aside(|| writer.finish())?;
        Ok(())
    })
}

struct Outcome {
    id: String,
    name: Option<String>,
    summary: Summary,
    error: Option<String>,
}

impl Outcome {
    fn new(entity: Entity, result: Result<Summary, SummaryError>) -> Self {
        let error = result.as_ref().err().map(ToString::to_string);
        let summary =
            result.unwrap_or(Summary { skipped: entity.reviews.len(), ..Summary::default() });
        Self { id: entity.id, name: entity.name, summary, error }
    }
}

//! Reports with their states, which the frozen encoder computes only once.

use std::time::Instant;

use subsumm_complaints::neural::{Manifest, Reading};
use subsumm_core::Review;
use subsumm_models::half::f16;
use subsumm_models::{Bert, Source};

use super::ComplaintTraining;
use crate::Event;
use crate::error::{Error, Result};
use crate::files::{self, digest};
use crate::trainer::followed;

/// One report in this many is held out, when there is no other validation data.
const HELD_OUT: usize = 10;
/// So many reports' states make a file.
const CHUNK: usize = 128;
const STATES_VERSION: &str = "1";

pub(super) struct Lesson {
    pub reading: Reading,
    pub title: Option<String>,
}

pub(super) struct Lessons {
    pub training: Vec<Lesson>,
    pub validation: Vec<Lesson>,
    pub digest: String,
}

impl ComplaintTraining {
    pub(super) fn lessons(
        &self,
        manifest: &Manifest,
        reports: &[Review],
        validation: &[Review],
    ) -> Result<Lessons> {
        let model = &followed(Source::from(&self.folder), &self.listener);
        let recognizer =
            manifest.recognizer.as_ref().map(|at| at.load(model, &self.device)).transpose()?;
        let encoder = Bert::load(model.other(&manifest.encoder), &self.device)?;
        let chunks: Vec<&[Review]> =
            reports.chunks(CHUNK).chain(validation.chunks(CHUNK)).collect();
        let (mut training, started) = (Vec::new(), Instant::now());
        for (done, chunk) in (1..).zip(&chunks) {
            let texts: Vec<&str> = chunk.iter().map(|report| &*report.text).collect();
            let mut readings = Reading::all(&texts, recognizer.as_deref(), manifest.length)?;
            self.add_states(&mut readings, &encoder, &manifest.encoder)?;
            let titles = chunk
                .iter()
                .map(|report| report.title.clone().filter(|title| !title.trim().is_empty()));
            training.extend(
                readings.into_iter().zip(titles).map(|(reading, title)| Lesson { reading, title }),
            );
            let left = started.elapsed().mul_f64((chunks.len() - done) as f64 / done as f64);
            (self.listener)(Event::Step {
                run: "states",
                done,
                total: chunks.len(),
                loss: None,
                left,
            });
        }
        let mut validation = training.split_off(reports.len());
        for lessons in [&mut training, &mut validation] {
            lessons.retain(|lesson| lesson.reading.width() > 0);
        }
        if validation.is_empty() {
            // Titled reports are counted apart, so that a few of them are still shared out.
            let mut counts = [0; 2];
            let is_held_out = |lesson: &mut Lesson| {
                let count = &mut counts[usize::from(lesson.title.is_some())];
                *count += 1;
                *count % HELD_OUT == 0
            };
            validation = training.extract_if(.., is_held_out).collect();
        }
        if validation.iter().any(|lesson| lesson.title.is_some()) {
            validation.retain(|lesson| lesson.title.is_some());
        }
        if training.is_empty() || validation.is_empty() {
            return Err(Error::Lacking(format!("a set of at least {} reports", 2 * HELD_OUT)));
        }
        let all = training.iter().chain(&validation);
        let digest = digest(all.map(|lesson| {
            format!("{:?}{:?}{:?}", lesson.reading, lesson.title, lesson.reading.label(None))
        }));
        Ok(Lessons { training, validation, digest })
    }

    /// A file of states is named by all that decides them.
    fn add_states(&self, readings: &mut [Reading], encoder: &Bert, name: &str) -> Result<()> {
        let units: Vec<Vec<&str>> = readings.iter().map(Reading::units).collect();
        let key = serde_json::to_vec(&(
            STATES_VERSION,
            name,
            format!("{:?}", self.device.precision()),
            &units,
        ));
        let path = self.folder.join("runs/states").join(digest([key.expect("plain data")]));
        let counts: Vec<usize> = units.iter().map(Vec::len).collect();
        let states: Vec<f16> = match files::read(&path)? {
            Some(bytes) => bytemuck::pod_collect_to_vec(&bytes),
            None => {
                let states = Reading::encode(readings, encoder)?.concat();
                files::write(&path, bytemuck::cast_slice(&states))?;
                states
            }
        };
        let (width, mut rest) = (states.len() / counts.iter().sum::<usize>().max(1), &states[..]);
        for (reading, count) in readings.iter_mut().zip(counts) {
            reading.set_states(rest.split_off(..count * width).unwrap_or_default().to_vec());
        }
        Ok(())
    }
}

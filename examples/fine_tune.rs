//! Fine-tunes BART on your own reviews in a few minutes, and summarises with it.
//!
//! ```sh
//! cargo run --release --features train --example fine_tune -- reviews.csv my-model
//! ```
//!
//! A table needs at least 120 reviews, whose key points stand in for reference summaries. It
//! downloads `facebook/bart-base` (560 MB). Run it again to resume.

use std::error::Error;
use std::process::ExitCode;

use subsumm::data::Reader;
use subsumm::train::{Corpus, Event, Settings, Training};
use subsumm::{Device, Perspective, SubSumm, Summarizer};

const SHORT: &str =
    "stage1 = { steps = 60, warmup = 10, validate_every = 30, validation_products = 8 }";

fn run() -> Result<(), Box<dyn Error>> {
    let [_, file, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: fine_tune FILE FOLDER".into());
    };
    let entities = Reader::new().open(file)?.collect::<Result<_, _>>()?;
    let corpus = Corpus::new(entities, Vec::new())?;
    let held_out = corpus.validation()[0].clone();

    let training = Training::new(folder, corpus, Settings::preset("laptop")?.with(SHORT)?);
    let training = training.on_event(|event| match event {
        Event::Step { done, total, left, .. } if done % 5 == 0 => {
            println!("step {done} of {total}, {} s left", left.as_secs());
        }
        Event::Validation { validation, .. } => println!("ROUGE-1 {:.1}", validation.score),
        _ => {}
    });
    training.stage1()?;

    let summary = SubSumm::load(folder, &Device::cpu())?.summarize(&held_out.reviews)?;
    for section in Perspective::ALL {
        println!("\n{section}:\n{}", summary.text(section));
    }
    Ok(())
}

fn main() -> ExitCode {
    let result = run().inspect_err(|error| eprintln!("error: {error}"));
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

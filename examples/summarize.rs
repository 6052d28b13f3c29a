//! Summarises a file of reviews, or a model-written sample about a kettle.
//!
//! ```sh
//! cargo run --release --example summarize [FILE]
//! ```

use std::error::Error;
use std::io::stdout;
use std::process::ExitCode;

use subsumm::data::{Format, Reader, Report, Writer};

fn run() -> Result<(), Box<dyn Error>> {
    let entities = match std::env::args_os().nth(1) {
        Some(path) => Reader::new().open(path)?,
        None => Reader::new().read("kettle", &include_bytes!("kettle.csv")[..])?,
    };
    let mut writer = Writer::new(stdout(), Format::Text);
    for entity in entities {
        let entity = entity?;
        let summary = subsumm::summarize(&entity.reviews)?;
        writer.write(&Report::new(&entity.id, &summary))?;
    }
    writer.finish()?;
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

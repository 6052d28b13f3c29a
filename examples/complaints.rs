//! Condenses each complaint report to one line, and finds the hot spots.
//!
//! ```sh
//! cargo run --release --example complaints              # model-written reports of made-up places
//! cargo run --release --example complaints -- mine.csv
//! ```

use subsumm::complaints::{Condenser, Extract, hot_spots};

fn main() -> Result<(), subsumm::Error> {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/complaints.csv");
    let reports = subsumm::read(std::env::args().nth(1).as_deref().unwrap_or(sample))?;
    let texts: Vec<&str> = reports.iter().map(|report| &*report.text).collect();

    let lines = Extract::new().condense_all(&texts)?;
    lines.iter().for_each(|line| println!("{}", line.summary));

    println!("\nHot spots");
    for spot in hot_spots(&texts, &lines).iter().filter(|spot| spot.reports.len() > 1) {
        println!("{} reports: {}", spot.reports.len(), spot.summary);
    }
    Ok(())
}

//! Runs one model on every device, and says what a missing one needs.
//!
//! ```sh
//! cargo run --release --features neural --example backends -- facebook/bart-base
//! ```

use std::process::ExitCode;
use std::time::Instant;

use subsumm::models::Error;
use subsumm::{Bart, Device, Precision};

const TEXT: &str = "The kettle boils quickly and quietly, but its lid is hard to open.";

fn run() -> Result<(), Error> {
    let model = std::env::args().nth(1).unwrap_or_else(|| "facebook/bart-base".to_owned());
    let exact = Device::cpu().with_precision(Precision::F32);
    for device in [Device::cpu(), exact, Device::libtorch(), Device::cuda(0)] {
        let bart = match Bart::load(&model, &device) {
            Err(absent @ Error::Device { .. }) => {
                println!("{absent}");
                continue;
            }
            loaded => loaded?,
        };
        let start = Instant::now();
        let text = bart.generate(&[TEXT], &bart.search()?)?.remove(0);
        println!("{device} in {:?}, {:.0?}: {text}", device.precision(), start.elapsed());
    }
    Ok(())
}

fn main() -> ExitCode {
    let result = run().inspect_err(|error| eprintln!("error: {error}\nusage: backends [MODEL]"));
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

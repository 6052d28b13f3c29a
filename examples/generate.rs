//! Runs any BART folder or hub id on standard input: one text a line in, and one out.
//!
//! ```sh
//! cargo run --release --features neural --example generate -- facebook/bart-large-cnn < texts.txt
//! ```

use std::error::Error;
use std::io::{self, BufRead, IsTerminal, Write};
use std::process::ExitCode;

use clap::Parser;
use subsumm::models::Source;
use subsumm::{Bart, Device, Precision};

/// Lines are decoded together, unless someone is typing them.
const BATCH: usize = 16;

#[derive(Parser)]
struct Args {
    /// A folder or a hub id
    model: String,
    /// cpu, libtorch or cuda
    #[arg(long, default_value = "cpu")]
    device: Device,
    /// f32 or int8 [default: int8 on the cpu]
    #[arg(long)]
    precision: Option<Precision>,
    /// The width of the search [default: the model's]
    #[arg(long)]
    beams: Option<usize>,
    /// Write exactly this many tokens [default: the model's limits]
    #[arg(long)]
    tokens: Option<usize>,
}

fn run(args: Args) -> Result<(), Box<dyn Error>> {
    let device = args.device.with_precision(args.precision.unwrap_or(args.device.precision()));
    let source = Source::from(&args.model).on_download(|download| {
        let end = if download.done == download.total { '\n' } else { '\r' };
        eprint!("{}: {} of {} kB{end}", download.file, download.done / 1000, download.total / 1000);
    });
    let bart = Bart::load(source, &device)?;
    let mut search = bart.search()?;
    search.beams = args.beams.unwrap_or(search.beams);
    if let Some(tokens) = args.tokens {
        search = search.with_length(tokens);
    }

    let batch = if io::stdin().is_terminal() { 1 } else { BATCH };
    let mut lines =
        io::stdin().lock().lines().zip(1..).map(|(line, number): (_, usize)| {
            line.map_err(|error| format!("line {number}: {error}"))
        });
    loop {
        let texts: Vec<String> = lines.by_ref().take(batch).collect::<Result<_, _>>()?;
        if texts.is_empty() {
            return Ok(());
        }
        for text in bart.generate(&texts, &search)? {
            writeln!(io::stdout(), "{}", text.replace(['\n', '\r'], " "))?;
        }
    }
}

fn main() -> ExitCode {
    let result = run(Args::parse()).inspect_err(|error| eprintln!("error: {error}"));
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

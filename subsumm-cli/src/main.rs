//! The `subsumm` command: arguments, progress and exit codes around the library.

mod args;
mod classify;
mod complaints;
mod evaluate;
mod job;
#[cfg(feature = "neural")]
mod neural;
mod progress;
mod summarize;
#[cfg(feature = "train")]
mod train;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Summarize { job, allow_empty } => summarize::run(&job, allow_empty),
        Command::Evaluate(args) => evaluate::run(&args),
        Command::Classify(args) => classify::run(&args),
        Command::Complaints(args) => complaints::run(&args),
        Command::Completions { shell } => completions(shell),
        #[cfg(feature = "train")]
        Command::Train(args) => train::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads our output, `head` say, has seen enough.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            error.downcast_ref().inspect(|usage: &&clap::Error| usage.exit());
            let _ = writeln!(io::stderr(), "error: {}", progress::printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "subsumm", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

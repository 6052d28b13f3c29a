//! Our side of `opinions.py`: prints the seconds that the embedded reader takes for the clauses on
//! standard input, a JSON list, once it is loaded.

use std::error::Error;
use std::time::Instant;

use subsumm::{Embedded, OpinionReader};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn Error>> {
    let clauses: Vec<String> = serde_json::from_reader(std::io::stdin().lock())?;
    let clauses: Vec<&str> = clauses.iter().map(String::as_str).collect();
    Embedded.meanings(&clauses[..clauses.len().min(100)])?;
    let start = Instant::now();
    Embedded.meanings(&clauses)?;
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}

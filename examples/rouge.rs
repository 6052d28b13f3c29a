//! Scores pairs of texts with ROUGE. Each input line is `["candidate", "reference"]`.
//!
//! ```sh
//! echo '["The lid leaks.", "Leaking lid"]' | cargo run --release --example rouge
//! ```

use std::error::Error;
use std::io::{BufWriter, Write, stdin, stdout};

use subsumm::rouge::{Rouge, Unit};

fn main() -> Result<(), Box<dyn Error>> {
    let mut rouge = Rouge::new(Unit::Word);
    let mut out = BufWriter::new(stdout().lock());
    for line in stdin().lines() {
        let [candidate, reference]: [String; 2] = serde_json::from_str(&line?)?;
        serde_json::to_writer(&mut out, &rouge.score(&candidate, &reference))?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}

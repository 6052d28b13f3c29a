//! Finds the reviews that back each of some statements, by meaning.
//!
//! ```sh
//! cargo run --release --example back -- examples/kettle.csv "Water escapes from it" "It is fast"
//! ```

use std::error::Error;

use subsumm::{Opinions, Side};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let reviews = subsumm::read(args.next().ok_or("usage: back FILE STATEMENT…")?)?;
    let opinions = Opinions::read(&reviews)?;
    for statement in args {
        let points = [Side::Praise, Side::Complaint].map(|side| opinions.back(&statement, side));
        let point = points.into_iter().flatten().max_by_key(|point| point.support);
        println!("{statement}\t{:?}", point.map(|point| point.backers).unwrap_or_default());
    }
    Ok(())
}

//! Splits texts into clauses, so that training sees text exactly as the library will.
//!
//! Each input line is a JSON string. Each output line lists that text's clauses as
//! `[text, [token, …]]`.

use std::error::Error;
use std::io::{BufWriter, Write, stdin, stdout};

use subsumm_core::text::{Kind, plain, span, split_clauses, tokens};

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(stdout().lock());
    for line in stdin().lines() {
        let text: String = serde_json::from_str(&line?)?;
        let tokens = tokens(&text);
        let clauses: Vec<(String, Vec<&str>)> = split_clauses(&text, &tokens)
            .into_iter()
            .map(|clause| {
                let tokens = &tokens[clause.tokens];
                let visible = tokens.iter().filter(|token| token.kind != Kind::Break);
                (plain(&text[span(tokens)]), visible.map(|token| &*token.text).collect())
            })
            .collect();
        writeln!(out, "{}", serde_json::to_string(&clauses)?)?;
    }
    Ok(out.flush()?)
}

//! Defines a `Summarizer` that checks a fixed list of statements against the reviews.

use subsumm::data::Reader;
use subsumm::{Opinions, Review, Side, Summarizer, Summary, SummaryError};

struct Checklist {
    pros: &'static [&'static str],
    cons: &'static [&'static str],
}

impl Summarizer for Checklist {
    fn summarize(&self, reviews: &[Review]) -> Result<Summary, SummaryError> {
        let opinions = Opinions::read(reviews)?;
        let backed = |statements: &[&str], side| {
            statements.iter().filter_map(|statement| opinions.back(statement, side)).collect()
        };
        Ok(Summary {
            pros: backed(self.pros, Side::Praise),
            cons: backed(self.cons, Side::Complaint),
            ..opinions.census()
        })
    }
}

fn main() -> Result<(), subsumm::Error> {
    let reviews = Reader::new().read("kettle", &include_bytes!("kettle.csv")[..])?.only()?.reviews;
    let checklist = Checklist {
        pros: &["It is quiet.", "It is easy to clean.", "It is light to carry."],
        cons: &["It leaks.", "It rusts.", "The cord is too short."],
    };
    let summary = checklist.summarize(&reviews)?;
    for point in summary.pros.iter().chain(&summary.cons) {
        println!("{} ({} of {} reviews)", point.text, point.support, summary.reviews);
    }
    Ok(())
}

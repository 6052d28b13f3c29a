//! Prints the Naive Bayes paper's table of accuracies beside ours, by stratified 10-fold
//! cross-validation. A corpus is a folder as published, or files joined with commas.
//!
//! ```sh
//! cargo run --release --example accuracy_table -- stop-words.txt review_polarity aclImdb rotten_imdb
//! ```

use std::error::Error;

use subsumm::classify::{Algorithm, Features, Grams, Learner, StopWords, Weighting};
use subsumm::data::{Reader, read_text};
use subsumm::{Review, SummaryError};

const PAPER: [(Grams, Weighting, [f64; 3]); 6] = [
    (Grams::Unigrams, Weighting::Counts, [81.5, 86.66, 90.75]),
    (Grams::Bigrams, Weighting::Counts, [77.7, 88.29, 76.03]),
    (Grams::Both, Weighting::Counts, [82.4, 88.91, 91.22]),
    (Grams::Unigrams, Weighting::TfIdf, [82.1, 87.36, 90.7]),
    (Grams::Bigrams, Weighting::TfIdf, [81.15, 88.31, 76.72]),
    (Grams::Both, Weighting::TfIdf, [83.7, 89.28, 90.91]),
];

fn read(paths: &str) -> Result<Vec<Review>, subsumm::Error> {
    let files =
        paths.split(',').map(|path| Ok(Reader::new().labelled().open(path)?.only()?.reviews));
    Ok(files.collect::<Result<Vec<_>, subsumm::Error>>()?.into_iter().flatten().collect())
}

/// On a small corpus one shuffle is off by half a point, so this takes the mean of several.
fn accuracy(learner: &Learner, reviews: &[Review]) -> Result<f64, SummaryError> {
    let shuffles = if reviews.len() > 10_000 { 1 } else { 5 };
    let each = (0..shuffles).map(|seed| Ok(learner.cross_validate(reviews, 10, seed)?.accuracy()));
    Ok(100.0 * each.sum::<Result<f64, SummaryError>>()? / shuffles as f64)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, stop_list, pl04, imdb, subjectivity] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: accuracy_table STOP_LIST PL04 IMDB SUBJECTIVITY".into());
    };
    let stop_words = StopWords::parse(&read_text(stop_list)?);
    let corpora = [read(pl04)?, read(imdb)?, read(subjectivity)?];

    println!("The paper / ours with the stop list / ours without it\n");
    println!("| Features | PL04 | IMDB | Subjectivity |\n|---|---|---|---|");
    for (grams, weighting, published) in PAPER {
        print!("| {grams:?}, {weighting:?} |");
        for (reviews, published) in corpora.iter().zip(published) {
            let [with, without] = [Some(stop_words.clone()), None].map(|stop_words| {
                let features = Features { grams, weighting, stems: false, stop_words };
                accuracy(&Learner { algorithm: Algorithm::NaiveBayes, features }, reviews)
            });
            print!(" {published:.2} / {:.2} / {:.2} |", with?, without?);
        }
        println!();
    }
    print!("| NBSVM, our default |");
    for reviews in &corpora {
        print!(" {:.2} |", accuracy(&Learner::default(), reviews)?);
    }
    println!();
    Ok(())
}

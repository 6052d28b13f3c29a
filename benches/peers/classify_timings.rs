//! Our side of `classical.py`: trains on one file and predicts another, from raw text in memory.

use std::error::Error;
use std::time::Instant;

use subsumm::classify::Learner;
use subsumm::data::Reader;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, algorithm, train, test] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: classify_timings naive-bayes|nbsvm TRAIN TEST".into());
    };
    let learner = if algorithm == "nbsvm" { Learner::default() } else { Learner::naive_bayes() };
    let read = |path| Reader::new().labelled().open(path)?.only();
    let (train, test) = (read(train)?.reviews, read(test)?.reviews);

    let start = Instant::now();
    let classifier = learner.fit(&train)?;
    let predictions = classifier.predict_all(&test);
    println!("seconds\t{}", start.elapsed().as_secs_f64());
    let pairs = predictions.iter().zip(&test);
    let right =
        pairs.filter(|(found, review)| review.label.as_deref() == Some(found.label)).count();
    println!("accuracy\t{}", right as f64 / test.len() as f64);
    Ok(())
}

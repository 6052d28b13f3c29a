//! Learns sentiment from labelled film reviews, and then summarises what the positive and the
//! negative reviews of another film say, as the WGRA paper does.
//!
//! ```sh
//! cargo run --release --example films                          # model-written samples
//! cargo run --release --example films -- aclImdb one-film.csv
//! ```

use subsumm::classify::{ClassStars, Learner};
use subsumm::data::Reader;
use subsumm::{Error, GraphRank, Rated, Summarizer};

fn main() -> Result<(), Error> {
    let (reader, mut paths) = (Reader::new(), std::env::args().skip(1));
    let mut open = |reader: Reader, sample: &'static [u8]| match paths.next() {
        Some(path) => reader.open(path)?.only(),
        None => reader.read("sample.csv", sample)?.only(),
    };
    let labelled = open(reader.clone().labelled(), include_bytes!("films.csv"))?.reviews;
    let reviews = open(reader, include_bytes!("one-film.txt"))?.reviews;

    let classifier = Learner::naive_bayes().fit(&labelled)?;
    for (label, features) in classifier.labels().iter().zip(classifier.telling_features(5)) {
        println!("Signs of {label}: {features:?}");
    }
    let sentiment = ClassStars::new(classifier)?;
    let summary =
        Rated::new(GraphRank::wgra().with_sentences(4)?, sentiment).summarize(&reviews)?;
    for (heading, points) in [("Positive", &summary.pros), ("Negative", &summary.cons)] {
        println!("\n{heading}");
        points.iter().for_each(|point| println!("  {}", point.text));
    }
    Ok(())
}

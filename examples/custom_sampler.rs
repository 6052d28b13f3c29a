//! Defines a `Sampler`, and runs it beside one of the paper's.

use subsumm::data::Reader;
use subsumm::sampling::{self, Centrality, SentimentInformation, Stars};
use subsumm::{English, Perspective, Sampler, Scored};

/// Picks the reviews with the strongest feelings.
struct Strongest(usize);

impl Sampler for Strongest {
    fn sample(&self, reviews: &[Scored<'_>], perspective: Perspective, _seed: u64) -> Vec<usize> {
        let strength = |at: usize| {
            let liking = reviews[at].sentiment.stars() - 3.0;
            match perspective {
                Perspective::Pros => liking,
                Perspective::Cons => -liking,
                Perspective::Verdict => liking.abs(),
            }
        };
        let mut positions: Vec<usize> = (0..reviews.len()).collect();
        positions.sort_by(|&a, &b| strength(b).total_cmp(&strength(a)));
        positions.truncate(self.0);
        positions
    }
}

fn main() -> Result<(), subsumm::Error> {
    let reviews = Reader::new().read("kettle", &include_bytes!("kettle.csv")[..])?.only()?.reviews;
    let scored = sampling::score(&reviews, Perspective::Cons, &Stars, &Centrality(English))?;

    let samplers: [(&str, &dyn Sampler); 2] =
        [("Strongest", &Strongest(3)), ("Sentiment-Information", &SentimentInformation::new(3)?)];
    for (name, sampler) in samplers {
        println!("{name}");
        for at in sampler.sample(&scored, Perspective::Cons, 0) {
            println!("  {}", reviews[at].text);
        }
    }
    Ok(())
}

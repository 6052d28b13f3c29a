//! Greedy and beam search, which choose the same tokens as Hugging Face's.

mod beams;
mod settings;
mod wording;

use subsumm_kernels::{Dropout, Spans, most_likely, with_alert_threads};

use crate::bart::{Bart, Input};
use crate::error::{Error, Result};
use crate::network::{Cache, groups};
pub(crate) use beams::Beams;
pub use settings::{Search, Stopping};
use wording::Critic;
pub use wording::Penalties;

/// Searches run together until their keys and values take this much memory.
const CACHE_BYTES: usize = 160 << 20;

/// One text to write.
#[derive(Debug, Clone, PartialEq)]
pub struct Request<'a> {
    /// What to write about.
    pub input: Input,
    /// How.
    pub search: &'a Search,
}

/// A finished text.
#[derive(Debug, Clone, PartialEq)]
pub struct Hypothesis {
    /// Its tokens, without the one that decoding starts from.
    pub tokens: Vec<u32>,
    /// Its log-probability, after the length penalty.
    pub score: f32,
}

impl Bart {
    /// Writes one text for each of `texts`, from as much of it as the model can read.
    pub fn generate(&self, texts: &[impl AsRef<str>], search: &Search) -> Result<Vec<String>> {
        let tokenizer = self.tokenizer();
        let request =
            |text: &str| Ok(Request { input: vec![tokenizer.encode(text, self.limit())?], search });
        let requests: Vec<Request> =
            texts.iter().map(|text| request(text.as_ref())).collect::<Result<_>>()?;
        let best = |found: &Vec<Hypothesis>| tokenizer.decode(&found[0].tokens);
        self.run(&requests)?.iter().map(best).collect()
    }

    /// The best texts for each request, best first: at least one, and at most one for each beam.
    pub fn run(&self, requests: &[Request<'_>]) -> Result<Vec<Vec<Hypothesis>>> {
        requests.iter().try_for_each(|request| self.check(request.search))?;
        let tokens = |Request { input, search }: &Request<'_>| {
            input.iter().map(Vec::len).sum::<usize>() + search.beams * search.max_tokens
        };
        let most_tokens = CACHE_BYTES / self.decoder.bytes_per_token();
        let mut found = Vec::new();
        for group in groups(requests, most_tokens, tokens) {
            found.extend(self.run_together(group)?);
        }
        if found.iter().any(Vec::is_empty) {
            return Err(Error::input("settings that let a text end", "every token banned"));
        }
        Ok(found)
    }

    fn check(&self, search: &Search) -> Result<()> {
        search.check(&self.decoder)?;
        self.encoder.words.check(search.prefix.iter().copied())
    }

    fn run_together(&self, requests: &[Request<'_>]) -> Result<Vec<Vec<Hypothesis>>> {
        let inputs = requests.iter().map(|request| &request.input);
        let (states, sources) = self.read(inputs, &mut Dropout::off())?;
        let cache = rayon::scope(|_| self.decoder.start(&states.into(), &sources));
        with_alert_threads(|| self.decode(requests, cache))
    }

    fn decode(&self, requests: &[Request<'_>], mut cache: Cache) -> Result<Vec<Vec<Hypothesis>>> {
        let mut searches: Vec<Beams> = requests
            .iter()
            .map(|request| Beams::new(request.search, self.start, self.end))
            .collect();
        let critics = requests.iter().map(|request| Critic::new(self.tokenizer(), request));
        let critics: Vec<Option<Critic>> = critics.collect::<Result<_>>()?;
        loop {
            let readers = Spans::new(searches.iter().map(|search| search.open.len()));
            if readers.rows() == 0 {
                return Ok(searches.into_iter().map(|search| search.finished).collect());
            }
            let beams = searches.iter().flat_map(|search| &search.open);
            let (tokens, parents): (Vec<u32>, Vec<usize>) =
                beams.map(|beam| (beam.tokens[beam.tokens.len() - 1], beam.parent)).unzip();
            if searches.iter().all(Beams::is_ending) {
                searches.iter_mut().for_each(|search| search.advance(&[], 0));
                continue;
            }
            let x = self.decoder.step(
                self.encoder.words.vectors(tokens),
                &parents,
                &readers,
                &mut cache,
            );
            let mut choices = match searches.iter().map(Beams::choices_needed).max() {
                Some(count @ 1..) => most_likely(self.encoder.words.logits(x), count),
                _ => Vec::new(),
            };
            for ((search, critic), rows) in searches.iter_mut().zip(&critics).zip(readers.iter()) {
                if let (Some(critic), Some(choices)) = (critic, choices.get_mut(rows.clone())) {
                    let mut beams = search.open.iter().zip(choices);
                    beams.try_for_each(|(beam, choices)| critic.charge(&beam.tokens, choices))?;
                }
                search.advance(&choices, rows.start);
            }
        }
    }
}

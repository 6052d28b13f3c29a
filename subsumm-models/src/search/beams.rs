//! The bookkeeping of one beam search, which knows nothing of networks.

use super::{Hypothesis, Penalties, Search, Stopping};

/// So many more of the likeliest tokens can take the place of those that are penalised.
const SPARE_CHOICES: usize = 10;

/// An unfinished text.
pub(crate) struct Beam {
    /// From the token that decoding starts with.
    pub tokens: Vec<u32>,
    log_probability: f32,
    /// Which row of the last step it continues.
    pub parent: usize,
}

pub(crate) struct Beams<'a> {
    search: &'a Search,
    end: u32,
    /// Best first, and empty once the search is over.
    pub open: Vec<Beam>,
    /// Best first.
    pub finished: Vec<Hypothesis>,
}

impl<'a> Beams<'a> {
    pub fn new(search: &'a Search, start: u32, end: u32) -> Self {
        let first = Beam { tokens: vec![start], log_probability: 0.0, parent: 0 };
        Self { search, end, open: vec![first], finished: Vec::new() }
    }

    /// The length of the open texts, once they have their next token.
    fn next_length(&self) -> usize {
        self.open.first().map_or(0, |beam| beam.tokens.len())
    }

    /// Whether the search is over, or will be after one more token that needs no network.
    pub fn is_ending(&self) -> bool {
        self.open.is_empty()
            || self.search.forces_end && self.next_length() == self.search.max_tokens
    }

    /// The next token, if the network has no say in it.
    fn forced(&self) -> Option<u32> {
        match self.next_length() {
            length if length == self.search.max_tokens && self.search.forces_end => Some(self.end),
            length => self.search.prefix.get(length.checked_sub(1)?).copied(),
        }
    }

    fn banned(&self, beam: &Beam) -> Vec<u32> {
        let (tokens, size) = (&beam.tokens, self.search.no_repeat);
        let mut banned = Vec::new();
        if (1..=tokens.len()).contains(&size) {
            let last = &tokens[tokens.len() + 1 - size..];
            banned.extend(
                tokens.windows(size).filter(|run| run.starts_with(last)).map(|run| run[size - 1]),
            );
        }
        banned.extend((tokens.len() <= self.search.min_tokens).then_some(self.end));
        banned
    }

    /// How many of each beam's likeliest tokens the next step needs. Each beam can end only one
    /// way, so twice the beams always leave enough that go on.
    pub fn choices_needed(&self) -> usize {
        let spare = if self.search.penalties == Penalties::default() { 0 } else { SPARE_CHOICES };
        let least = 2 * self.search.beams + spare;
        let needed = self.open.iter().map(|beam| least + self.banned(beam).len());
        if self.forced().is_some() { 0 } else { needed.max().unwrap_or(0) }
    }

    /// `choices` has the likeliest tokens of every row, and this search's start at `first_row`.
    pub fn advance(&mut self, choices: &[Vec<(u32, f32)>], first_row: usize) {
        let (length, &Search { beams, max_tokens, .. }) = (self.next_length(), self.search);
        let (needed, mut candidates) = (self.choices_needed(), Vec::<(usize, u32, f32)>::new());
        for (at, beam) in self.open.iter().enumerate() {
            if let Some(token) = self.forced() {
                candidates.push((at, token, beam.log_probability));
                continue;
            }
            let banned = self.banned(beam);
            // Another search may have asked for more, which must not change this one's result.
            let choices = choices[first_row + at].iter().take(needed);
            let allowed = choices.filter(|(token, _)| !banned.contains(token));
            candidates
                .extend(allowed.map(|&(token, score)| (at, token, beam.log_probability + score)));
        }
        candidates.sort_by(|a, b| b.2.total_cmp(&a.2));

        let earlier = std::mem::take(&mut self.open);
        for (rank, (at, token, log_probability)) in
            candidates.into_iter().take(2 * beams).enumerate()
        {
            let tokens = || [&earlier[at].tokens[..], &[token]].concat();
            let is_finished = token == self.end || length >= max_tokens;
            if is_finished && rank < beams {
                let score = self.score(log_probability, length);
                self.finished.push(Hypothesis { tokens: tokens().split_off(1), score });
            } else if !is_finished && self.open.len() < beams {
                self.open.push(Beam { tokens: tokens(), log_probability, parent: first_row + at });
            }
        }
        self.finished.sort_by(|a, b| b.score.total_cmp(&a.score));
        self.finished.truncate(beams);
        if self.is_settled(length) {
            self.open.clear();
        }
    }

    fn score(&self, log_probability: f32, length: usize) -> f32 {
        log_probability / (length as f32).powf(self.search.length_penalty)
    }

    fn is_settled(&self, length: usize) -> bool {
        let Search { beams, stopping, length_penalty, max_tokens, .. } = *self.search;
        let (Some(worst), Some(best)) = (self.finished.get(beams - 1), self.open.first()) else {
            return false;
        };
        let best_length = match stopping {
            _ if beams == 1 => return true,
            Stopping::Early => return true,
            Stopping::Never if length_penalty > 0.0 => max_tokens,
            _ => length,
        };
        self.score(best.log_probability, best_length) <= worst.score
    }
}

//! Where in its source a text has got to. With this, copying a phrase needs no learning, and
//! little data teaches where phrases start and stop.

use super::Pointer;

/// How many ways a unit of the source can stand to the text so far.
pub(super) const RELATIONS: usize = 12;
/// A leap of up to so many units leaves out a word or two.
const NEAR: usize = 10;

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    source: &'a [u32],
    /// For each unit, how many of the text's last units end there.
    runs: Vec<u8>,
    is_used: Vec<bool>,
    /// The unit that was most likely copied last.
    pub place: Option<usize>,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a [u32]) -> Self {
        Self {
            source,
            runs: vec![0; source.len()],
            is_used: vec![false; source.len()],
            place: None,
        }
    }

    pub fn advance(&mut self, unit: u32) {
        if unit <= Pointer::COLON {
            return;
        }
        for at in (0..self.source.len()).rev() {
            let before = at.checked_sub(1).map_or(0, |before| self.runs[before]);
            self.runs[at] = if self.source[at] == unit { before.saturating_add(1) } else { 0 };
            self.is_used[at] |= self.source[at] == unit;
        }
        let found = (0..self.source.len()).rev().filter(|&at| self.runs[at] > 0);
        self.place = found.max_by_key(|&at| (self.runs[at], Some(at) > self.place)).or(self.place);
    }

    /// For each unit, a number below [`RELATIONS`].
    pub fn relations(&self) -> impl Iterator<Item = usize> {
        (0..self.source.len()).map(|at| {
            let relation =
                match (at.checked_sub(1).map_or(0, |before| self.runs[before]), self.place) {
                    (_, Some(place)) if at == place + 1 => 5,
                    (2.., _) => 4,
                    (1, _) => 3,
                    (_, Some(place)) if at <= place => 0,
                    (_, Some(place)) if at <= place + NEAR => 2,
                    _ => 1,
                };
            2 * relation + usize::from(self.is_used[at])
        })
    }
}

//! The longest common subsequence, 64 cells at a time (Crochemore et al. 2001).

/// The dynamic-programming table, kept between calls for its memory.
///
/// It has a row for each candidate token and a bit for each reference token. A bit is clear where
/// the subsequence gets longer.
#[derive(Default)]
pub(super) struct Table {
    bits: Vec<u64>,
}

impl Table {
    /// Visits the reference positions of a longest common subsequence, from the last to the first.
    ///
    /// Of several equally long ones it takes the same as `rouge-score`, on which ROUGE-Lsum depends.
    pub(super) fn trace(
        &mut self,
        candidate: &[u32],
        reference: &[u32],
        mut visit: impl FnMut(usize),
    ) {
        let width = reference.len().div_ceil(64);
        self.bits.clear();
        self.bits.resize(width, u64::MAX);
        for token in candidate {
            let mut carry = false;
            for block in reference.chunks(64) {
                let equal =
                    block.iter().rfold(0, |bits, other| bits << 1 | u64::from(other == token));
                let above = self.bits[self.bits.len() - width];
                let sum;
                (sum, carry) = above.carrying_add(above & equal, carry);
                self.bits.push(sum | above & !equal);
            }
        }

        let (mut row, mut column) = (candidate.len(), reference.len());
        while row > 0 && column > 0 {
            let at = column - 1;
            if candidate[row - 1] == reference[at] {
                visit(at);
                (row, column) = (row - 1, at);
            } else if self.bits[row * width + at / 64] >> (at % 64) & 1 == 0 {
                row -= 1;
            } else {
                column = at;
            }
        }
    }
}

use std::ops::Range;

use burn::tensor::{Int, Tensor, TensorData};

use crate::host::Operation;
use crate::simd::{add_scaled, by_row, vectorized};

/// Which rows of a matrix belong to each sequence of a batch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spans {
    /// Each sequence's first row, and then the number of rows.
    bounds: Vec<usize>,
}

impl Spans {
    /// Sequences of these lengths, one after another.
    pub fn new(lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut bounds = vec![0];
        for length in lengths {
            bounds.push(bounds[bounds.len() - 1] + length);
        }
        Self { bounds }
    }

    /// The number of sequences.
    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The number of rows in all sequences.
    pub fn rows(&self) -> usize {
        self.bounds[self.count()]
    }

    /// The rows of one sequence.
    pub fn get(&self, sequence: usize) -> Range<usize> {
        self.bounds[sequence]..self.bounds[sequence + 1]
    }

    /// The rows of each sequence.
    pub fn iter(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        (0..self.count()).map(|sequence| self.get(sequence))
    }

    /// The mean of each sequence's rows: `[rows, width]` to `[sequences, width]`.
    pub fn means(&self, x: Tensor<2>) -> Tensor<2> {
        let width = x.dims()[1];
        let Some((operation, [x])) = Operation::start([&x]) else {
            let share = |span: Range<usize>| {
                (0..self.rows()).map(move |row| f32::from(span.contains(&row)) / span.len() as f32)
            };
            let shares: Vec<f32> = self.iter().flat_map(share).collect();
            let shares = TensorData::new(shares, [self.count(), self.rows()]);
            return Tensor::from_data(shares, &x.device()).matmul(x);
        };
        let means = by_row((self.count(), width), |sequence, mean| {
            let span = self.get(sequence);
            let share = 1.0 / span.len() as f32;
            vectorized! { span.for_each(|row| add_scaled(mean, share, x.row(row))) }
        });
        let spans = self.clone();
        operation.finish(means, move |gradient, _| {
            [Some(by_row((spans.rows(), width), |row, values| {
                let sequence = spans.bounds.partition_point(|&start| start <= row) - 1;
                add_scaled(values, 1.0 / spans.get(sequence).len() as f32, gradient.row(sequence));
            }))]
        })
    }
}

/// The given rows of `x`, in that order.
pub fn select_rows<const D: usize>(
    x: Tensor<D>,
    rows: impl IntoIterator<Item = usize>,
) -> Tensor<D> {
    let rows: Vec<i64> = rows.into_iter().map(|row| row as i64).collect();
    let rows = Tensor::<1, Int>::from_data(rows.as_slice(), &x.device());
    x.select(0, rows)
}

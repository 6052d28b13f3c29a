//! The small products of attention and LoRA.
//!
//! rten-gemm does the large ones. These read and write parts of wider matrices in place, and can
//! keep their right-hand side in f16, which halves the memory that each step of decoding reads.

use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis};
use rayon::prelude::*;
use rten_simd::ops::{BitOps, Extend, NumOps};
use rten_simd::{Isa, SimdOp, f16};
use rten_vecmath::F32ToF16;

use crate::simd::slice;

/// A tile has this many rows, and one or two pairs of vectors in each.
const ROWS: usize = 6;
/// The values in a pair of the widest vectors.
const PAIR: usize = 32;
const PANEL: usize = 2 * PAIR;

/// The right-hand side of products: panels of columns, each row by row, padded to whole pairs.
pub(crate) struct Right {
    values: Values,
    depth: usize,
    columns: usize,
}

enum Values {
    Full(Vec<f32>),
    Half(Vec<f16>),
}

impl Right {
    pub fn new(right: ArrayView2<'_, f32>) -> Self {
        let (depth, columns) = right.dim();
        let mut values = vec![0.0; depth * columns.next_multiple_of(PAIR)];
        let panels = right.axis_chunks_iter(Axis(1), PANEL);
        for (panel, values) in panels.zip(values.chunks_mut(depth * PANEL)) {
            let width = values.len() / depth;
            if panel.strides()[1] == 1 {
                for (row, values) in panel.outer_iter().zip(values.chunks_exact_mut(width)) {
                    values[..row.len()].copy_from_slice(slice(row));
                }
            } else {
                transpose(panel.t(), values, width);
            }
        }
        Self { values: Values::Full(values), depth, columns }
    }

    pub fn into_half(self) -> Self {
        let Values::Full(values) = &self.values else { return self };
        let mut halves = Box::new_uninit_slice(values.len());
        let halves = F32ToF16::new(values, &mut halves).dispatch().to_vec();
        Self { values: Values::Half(halves), ..self }
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Adds `scale * left * self` to `sum`. Each row is summed in one order, however many there are.
    pub fn add_to(&self, sum: ArrayViewMut2<'_, f32>, left: ArrayView2<'_, f32>, scale: f32) {
        assert_eq!((left.dim(), sum.ncols()), ((sum.nrows(), self.depth), self.columns));
        assert!(sum.strides()[1] == 1 || sum.ncols() == 1 || sum.is_empty());
        match &self.values {
            Values::Full(right) => Product { sum, left, right, scale }.dispatch(),
            Values::Half(right) => Product { sum, left, right, scale }.dispatch(),
        }
    }
}

/// Writes each row of `rows` down a column of `values`, whose rows are `width` long.
fn transpose(rows: ArrayView2<'_, f32>, values: &mut [f32], width: usize) {
    // Eight rows at once keep more reads in flight, and each write is half a cache line.
    for (group, rows) in rows.axis_chunks_iter(Axis(0), 8).enumerate() {
        let depth = rows.ncols();
        let last = rows.nrows() - 1;
        let rows: [_; 8] = std::array::from_fn(|at| &slice(rows.row(at.min(last)))[..depth]);
        for (along, values) in (0..depth).zip(values.chunks_exact_mut(width)) {
            values[8 * group..][..8].copy_from_slice(&rows.map(|row| row[along]));
        }
    }
}

/// `left * right`, for a `left` of few rows and a wide `right`, on all threads.
pub(crate) fn wide_product(left: ArrayView2<'_, f32>, right: ArrayView2<'_, f32>) -> Array2<f32> {
    let mut product = Array2::zeros((left.nrows(), right.ncols()));
    let panels = product.axis_chunks_iter_mut(Axis(1), 2 * PANEL).into_par_iter();
    panels.zip(right.axis_chunks_iter(Axis(1), 2 * PANEL)).for_each(|(mut sum, right)| {
        let parts =
            left.axis_chunks_iter(Axis(1), PANEL).zip(right.axis_chunks_iter(Axis(0), PANEL));
        parts.for_each(|(left, right)| Right::new(right).add_to(sum.view_mut(), left, 1.0));
    });
    product
}

trait Stored: Copy {
    /// The first two vectors of `values`.
    fn load<I: Isa>(isa: I, values: &[Self]) -> [I::F32; 2];
}

impl Stored for f32 {
    #[inline(always)]
    fn load<I: Isa>(isa: I, values: &[Self]) -> [I::F32; 2] {
        let ops = isa.f32();
        [ops.load(values), ops.load(&values[ops.len()..])]
    }
}

impl Stored for f16 {
    #[inline(always)]
    fn load<I: Isa>(isa: I, values: &[Self]) -> [I::F32; 2] {
        let halves = isa.f16().load(values);
        [isa.f16().extend_low(halves), isa.f16().extend_high(halves)]
    }
}

struct Product<'a, 'b, 'c, T> {
    sum: ArrayViewMut2<'a, f32>,
    left: ArrayView2<'b, f32>,
    right: &'c [T],
    scale: f32,
}

impl<T: Stored> SimdOp for Product<'_, '_, '_, T> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        let ((rows, depth), pair) = (self.left.dim(), 2 * isa.f32().len());
        for (index, panel) in self.right.chunks(depth * PANEL).enumerate() {
            let (first, width) = (index * PANEL, panel.len() / depth);
            for row in (0..rows).step_by(ROWS) {
                // Only AVX-512 has the registers for two pairs.
                if pair == PAIR && width == PANEL {
                    self.add_tile::<I, 2>(isa, [row, first], panel, width, 0);
                    continue;
                }
                for offset in (0..width.min(self.sum.ncols() - first)).step_by(pair) {
                    self.add_tile::<I, 1>(isa, [row, first + offset], panel, width, offset);
                }
            }
        }
    }
}

impl<T: Stored> Product<'_, '_, '_, T> {
    /// Adds the tile whose corner is at `row` and `column`, from `offset` in each row of `panel`.
    #[inline(always)]
    #[expect(unsafe_code)]
    fn add_tile<I: Isa, const PAIRS: usize>(
        &mut self,
        isa: I,
        [row, column]: [usize; 2],
        panel: &[T],
        width: usize,
        offset: usize,
    ) {
        let (ops, lanes) = (isa.f32(), isa.f32().len());
        let rows = ROWS.min(self.left.nrows() - row);
        let vectors = (self.sum.ncols() - column).div_ceil(lanes).min(2 * PAIRS);
        let (mut starts, mut places) = ([self.left.as_ptr(); ROWS], [self.sum.as_mut_ptr(); ROWS]);
        for at in 0..ROWS {
            // A tile at the bottom repeats its last row.
            let row = (row + at.min(rows - 1)) as isize;
            starts[at] = starts[at].wrapping_offset(row * self.left.strides()[0]);
            places[at] =
                places[at].wrapping_offset(row * self.sum.strides()[0]).wrapping_add(column);
            for vector in 0..2 * PAIRS {
                ops.prefetch_write(places[at].wrapping_add(vector * lanes));
            }
        }
        let mut sums = [[[ops.zero(); 2]; PAIRS]; ROWS];
        let (mut along, step) = (0, self.left.strides()[1]);
        for right in panel.chunks_exact(width) {
            let mut rights = [[ops.zero(); 2]; PAIRS];
            for pair in 0..PAIRS {
                rights[pair] = T::load(isa, &right[offset + pair * 2 * lanes..]);
            }
            for at in 0..ROWS {
                // SAFETY: this is a row of `left`, which has a column for each row of the panel.
                let left = ops.splat(unsafe { *starts[at].offset(along) });
                for vector in 0..2 * PAIRS {
                    let sum = &mut sums[at][vector / 2][vector % 2];
                    *sum = ops.mul_add(left, rights[vector / 2][vector % 2], *sum);
                }
            }
            along += step;
        }
        let scale = ops.splat(self.scale);
        for vector in 0..2 * PAIRS {
            if vector == vectors {
                break;
            }
            let mask = ops.first_n_mask(lanes.min(self.sum.ncols() - column - vector * lanes));
            // Every load comes before any store, so copies of a row store the same values.
            let mut totals = [ops.zero(); ROWS];
            for at in 0..ROWS {
                // SAFETY: the mask keeps to the rest of a row of `sum`, which is contiguous.
                let before = unsafe { ops.load_ptr_mask(places[at].add(vector * lanes), mask) };
                totals[at] = ops.mul_add(sums[at][vector / 2][vector % 2], scale, before);
            }
            for at in 0..ROWS {
                // SAFETY: as above.
                unsafe { ops.store_ptr_mask(totals[at], places[at].add(vector * lanes), mask) };
            }
        }
    }
}

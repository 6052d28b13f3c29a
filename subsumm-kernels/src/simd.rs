//! Plain loops, compiled for each vector unit and chosen at run time.

use std::mem::MaybeUninit;

use ndarray::{Array2, ArrayView1, ArrayViewMut1};
use rayon::prelude::*;
use rten_simd::{Isa, SimdOp};

use crate::math::exp;

/// The values in the widest vector.
pub(crate) const LANES: usize = 16;

/// Fewer values than this are not worth another thread.
const VALUES_PER_TASK: usize = 1 << 15;

/// Runs the statements with AVX-512, AVX2 or NEON, whichever the processor has. Only what is
/// inlined into them gains, so their loops are `for` loops over inlined functions.
macro_rules! vectorized {
    ($($body:tt)*) => {
        $crate::simd::dispatch(#[inline(always)] || { $($body)* })
    };
}
pub(crate) use vectorized;

pub(crate) fn dispatch<T>(body: impl FnOnce() -> T) -> T {
    struct Body<F>(F);

    impl<T, F: FnOnce() -> T> SimdOp for Body<F> {
        type Output = T;

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> T {
            self.0()
        }
    }
    Body(body).dispatch()
}

/// Combines `term` of each pair. The compiler may not reorder floats, so the lanes are spelled out.
#[inline(always)]
pub(crate) fn reduce(
    [a, b]: [&[f32]; 2],
    start: f32,
    term: impl Fn(f32, f32) -> f32,
    combine: impl Fn(f32, f32) -> f32,
) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [start; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            lanes[lane] = combine(lanes[lane], term(a[lane], b[lane]));
        }
    }
    // If the compiler sees the halving below, it narrows the loop above to match.
    let mut lanes = std::hint::black_box(lanes);
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] = combine(lanes[lane], lanes[lane + half]);
        }
    }
    for (&a, &b) in a_rest.iter().zip(b_rest) {
        lanes[0] = combine(lanes[0], term(a, b));
    }
    lanes[0]
}

#[inline(always)]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    reduce([a, b], 0.0, |a, b| a * b, |a, b| a + b)
}

#[inline(always)]
pub(crate) fn sum(values: &[f32]) -> f32 {
    reduce([values; 2], 0.0, |value, _| value, |a, b| a + b)
}

#[inline(always)]
pub(crate) fn max(values: &[f32]) -> f32 {
    reduce([values; 2], f32::NEG_INFINITY, |value, _| value, |a, b| if a > b { a } else { b })
}

/// Turns the first `count` values of `row` into their softmax, and the rest into zeros. The row is
/// padded to whole [`LANES`], so that no loop has a tail.
#[inline(always)]
pub(crate) fn softmax(row: &mut [f32], count: usize) {
    let (used, unused) = row.split_at_mut(count.next_multiple_of(LANES));
    unused.fill(0.0);
    let (chunks, first_unused) = (used.as_chunks_mut::<LANES>().0, (count - 1) % LANES + 1);
    for (lane, value) in chunks[(count - 1) / LANES].iter_mut().enumerate() {
        *value = if lane < first_unused { *value } else { f32::NEG_INFINITY };
    }
    let max = max(chunks.as_flattened());
    for chunk in chunks.iter_mut() {
        for value in chunk {
            *value = exp(*value - max);
        }
    }
    let factor = 1.0 / sum(chunks.as_flattened());
    for value in chunks.as_flattened_mut() {
        *value *= factor;
    }
}

/// Adds `weight * values` to `sum`.
#[inline(always)]
pub(crate) fn add_scaled(sum: &mut [f32], weight: f32, values: &[f32]) {
    for (sum, value) in sum.iter_mut().zip(values) {
        *sum += weight * value;
    }
}

/// A new matrix, made on all threads. `fill` gets each row as zeros.
pub(crate) fn by_row(
    shape: (usize, usize),
    fill: impl Fn(usize, &mut [f32]) + Sync,
) -> Array2<f32> {
    let mut matrix = Array2::uninit(shape);
    let values = matrix.as_slice_mut().expect("a new matrix is contiguous");
    let rows = values.par_chunks_mut(shape.1).with_min_len(VALUES_PER_TASK.div_ceil(shape.1));
    // Zeroing a row as it is needed saves a pass over memory.
    #[expect(unsafe_code)]
    rows.enumerate().for_each(|(row, values)| {
        values.fill(MaybeUninit::new(0.0));
        // SAFETY: just filled.
        fill(row, unsafe { values.assume_init_mut() });
    });
    // SAFETY: every row has been filled.
    #[expect(unsafe_code)]
    unsafe {
        matrix.assume_init()
    }
}

#[inline(always)]
pub(crate) fn slice<T>(row: ArrayView1<'_, T>) -> &[T] {
    row.to_slice().expect("rows are contiguous")
}

#[inline(always)]
pub(crate) fn slice_mut<T>(row: ArrayViewMut1<'_, T>) -> &mut [T] {
    row.into_slice().expect("rows are contiguous")
}

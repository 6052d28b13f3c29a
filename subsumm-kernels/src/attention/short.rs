//! All heads of one short sequence, for which packing keys and values would cost more than it saves.
//!
//! Each lane of a vector is one query, so no step has to add or compare across lanes.

use ndarray::{ArrayView2, ArrayViewMut2};
use rten_simd::ops::{BitOps, FloatOps, NumOps};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_vecmath::Exp;

use super::head::scale;
use crate::simd::LANES;

const MOST_KEYS: usize = 48;
/// MiniLM's, and known to the compiler so that it unrolls the loops.
const HEAD: usize = 32;

pub(super) fn suits(keys: usize, head_size: usize) -> bool {
    keys <= MOST_KEYS && head_size == HEAD
}

/// Every query sees every key.
pub(super) fn attend(inputs: [ArrayView2<'_, f32>; 3], mut output: ArrayViewMut2<'_, f32>) {
    let heads = output.ncols() / HEAD;
    let inputs = inputs.map(|input| input.to_slice().expect("whole rows").as_chunks().0);
    let output = output.as_slice_mut().expect("whole rows").as_chunks_mut().0;
    Sequence { inputs, output, heads }.dispatch();
}

/// Queries, keys, values and output, each as its rows' heads one after another.
struct Sequence<'a, 'b> {
    inputs: [&'a [[f32; HEAD]]; 3],
    output: &'b mut [[f32; HEAD]],
    heads: usize,
}

impl SimdOp for Sequence<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let Self { inputs: [queries, keys, values], output, heads } = self;
        let (ops, lanes, rows) = (isa.f32(), isa.f32().len(), queries.len() / heads);
        let (mut columns, mut weights) = ([[0.0; LANES]; HEAD], [[0.0; LANES]; MOST_KEYS]);
        let weights = &mut weights[..keys.len() / heads];
        for head in 0..heads {
            for first in (0..rows).step_by(lanes) {
                let count = lanes.min(rows - first).min(LANES);
                for lane in 0..count {
                    for (column, value) in
                        columns.iter_mut().zip(&queries[(first + lane) * heads + head])
                    {
                        column[lane] = *value;
                    }
                }
                let mut most = ops.splat(f32::MIN);
                for (at, scores) in weights.iter_mut().enumerate() {
                    let (key, mut sums) = (&keys[at * heads + head], [ops.zero(); 4]);
                    for at in 0..HEAD {
                        sums[at % 4] =
                            ops.mul_add(ops.load(&columns[at]), ops.splat(key[at]), sums[at % 4]);
                    }
                    let sum = ops.add(ops.add(sums[0], sums[1]), ops.add(sums[2], sums[3]));
                    most = ops.max(most, sum);
                    ops.store(sum, scores);
                }
                let mut total = ops.zero();
                for scores in weights.iter_mut() {
                    let power = ops.mul(ops.sub(ops.load(scores), most), ops.splat(scale(HEAD)));
                    // Below this, products of the result would be subnormal, and slow.
                    let weight = Exp::apply(isa, ops.max(power, ops.splat(-60.0)));
                    total = ops.add(total, weight);
                    ops.store(weight, scores);
                }
                let mut factors = [0.0; LANES];
                ops.store(ops.div(ops.one(), total), &mut factors);
                for lane in 0..count {
                    for part in (0..HEAD).step_by(2 * lanes) {
                        let mut sums = [ops.zero(); 2];
                        for (at, weight) in weights.iter().enumerate() {
                            let value = ops.load_many::<2>(&values[at * heads + head][part..]);
                            sums[0] = ops.mul_add(value[0], ops.splat(weight[lane]), sums[0]);
                            sums[1] = ops.mul_add(value[1], ops.splat(weight[lane]), sums[1]);
                        }
                        let (place, factor) =
                            (&mut output[(first + lane) * heads + head], ops.splat(factors[lane]));
                        ops.store(ops.mul(sums[0], factor), &mut place[part..]);
                        ops.store(ops.mul(sums[1], factor), &mut place[part + lanes..]);
                    }
                }
            }
        }
    }
}

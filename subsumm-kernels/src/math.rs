//! Functions without branches or calls, which a vectorised loop can take in whole.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, LN_2, LOG2_E};

/// Floats of this size have no fraction: adding it rounds, and leaves the integer in the low bits.
pub(crate) const ROUNDER: f32 = (3 << 22) as f32;

#[inline(always)]
fn polynomial<const N: usize>(x: f32, highest_first: [f32; N]) -> f32 {
    highest_first[1..].iter().fold(highest_first[0], |sum, &next| sum.mul_add(x, next))
}

/// e to a power of at most zero, as 2ⁿ times the Taylor series of what is left.
#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    let rounded = x.mul_add(LOG2_E, ROUNDER);
    let rest = (rounded - ROUNDER).mul_add(-LN_2, x);
    let series = polynomial(rest, [720.0, 120.0, 24.0, 6.0, 2.0, 1.0, 1.0].map(f32::recip));
    // Below this, products of the result would be subnormal, and slow.
    if x < -60.0 {
        0.0
    } else {
        f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
    }
}

/// The normal distribution's Φ(x) and φ(x), to 1e-7: Abramowitz and Stegun's 26.2.17.
#[inline(always)]
#[expect(clippy::excessive_precision, reason = "as published")]
pub(crate) fn normal(x: f32) -> (f32, f32) {
    let density = exp(-0.5 * x * x) * (0.5 * FRAC_2_SQRT_PI * FRAC_1_SQRT_2);
    let t = 1.0 / x.abs().mul_add(0.2316419, 1.0);
    let series = polynomial(t, [1.330274429, -1.821255978, 1.781477937, -0.356563782, 0.319381530]);
    let tail = density * t * series;
    (if x < 0.0 { tail } else { 1.0 - tail }, density)
}

#[inline(always)]
pub(crate) fn gelu(x: f32) -> f32 {
    x * normal(x).0
}

/// To 4e-4, which is far below what rounding to int8 loses, in a third of the operations: a
/// minimax polynomial for Φ.
#[inline(always)]
pub(crate) fn rough_gelu(x: f32) -> f32 {
    const EDGE: f32 = 3.875;
    let low = if x > -EDGE { x } else { -EDGE };
    let within = if low < EDGE { low } else { EDGE };
    let series = polynomial(
        within * within,
        [
            2.274316e-08,
            -1.582573e-06,
            4.7377005e-05,
            -8.0615794e-04,
            8.725032e-03,
            -6.4452864e-02,
            3.9778867e-01,
        ],
    );
    low * within.mul_add(series, 0.5)
}

#[inline(always)]
pub(crate) fn sigmoid(x: f32) -> f32 {
    let small = exp(-x.abs());
    (if x < 0.0 { small } else { 1.0 }) / (1.0 + small)
}

#[inline(always)]
pub(crate) fn tanh(x: f32) -> f32 {
    sigmoid(2.0 * x).mul_add(2.0, -1.0)
}

#[test]
fn the_rough_gelu_is_close_to_the_exact_one() {
    for x in (-2000..2000).map(|step| step as f32 / 100.0) {
        assert!((rough_gelu(x) - gelu(x)).abs() < 4e-4, "{x}");
    }
}

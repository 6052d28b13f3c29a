//! Products in 8-bit integers. Each token has its own scale, so its neighbours in a batch cannot
//! change its result.

use std::mem::MaybeUninit;
use std::sync::LazyLock;

use ndarray::{Array2, ArrayView2};
use rten_gemm::{
    GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedAMatrix, PackedBMatrix,
    QuantParams,
};
use rten_simd::SimdOp;
use rten_vecmath::MinMax;

use super::panels::{TILE_COLUMNS, TILE_ROWS, Tile, matrix};
use crate::math::ROUNDER;
use crate::simd::{slice, slice_mut, vectorized};

static GEMM: LazyLock<&GemmExecutor<u8, i8, i32>> = LazyLock::new(|| Box::leak(Box::default()));

/// The weights of a few outputs.
pub(super) struct Panel {
    levels: PackedBMatrix<i8>,
    scales: Vec<f32>,
}

impl Panel {
    pub fn new(weight: ArrayView2<'_, f32>) -> Self {
        // Without VNNI, x86 adds pairs of products in 16 bits, which full-range weights overflow.
        let top = if GEMM.may_saturate() { 63.0 } else { 127.0 };
        let weight = weight.as_standard_layout();
        let mut levels = Array2::<i8>::zeros(weight.dim());
        let scales = weight.outer_iter().zip(levels.outer_iter_mut()).map(|(row, levels)| {
            let (min, max) = MinMax::new(slice(row)).dispatch();
            let scale = (max.max(-min) / top).max(f32::MIN_POSITIVE);
            round(slice(row), scale, 0.0, bytemuck::cast_slice_mut(slice_mut(levels)));
            scale
        });
        Self {
            scales: scales.collect(),
            levels: GEMM.prepack_b(matrix(levels.view()).transposed()),
        }
    }

    // Inlined, its buffer would be part of every frame of rayon's recursion.
    #[inline(never)]
    pub fn write_product(
        &self,
        mut tile: Tile<'_>,
        x: &Block,
        bias: &[f32],
        activate: &impl Fn(f32) -> f32,
    ) {
        let mut buffer = [MaybeUninit::uninit(); TILE_ROWS * TILE_COLUMNS];
        let (left, right) = (GemmInputA::Packed(&x.levels), GemmInputB::Packed(&self.levels));
        let sums = GEMM
            .gemm_uninit(&mut buffer[..tile.len()], left, right, GemmUninitOptions::default())
            .expect("matching shapes");
        vectorized! {
            let rows = tile.outer_iter_mut().zip(sums.chunks_exact(bias.len()));
            for ((row, sums), token_scale) in rows.zip(&x.scales) {
                let terms = sums.iter().zip(&self.scales).zip(bias);
                for (value, ((&sum, scale), bias)) in slice_mut(row).iter_mut().zip(terms) {
                    value.write((*activate)((sum as f32).mul_add(token_scale * scale, *bias)));
                }
            }
        }
    }
}

/// The activations of a few tokens.
pub(super) struct Block {
    levels: PackedAMatrix<u8>,
    scales: Vec<f32>,
}

impl Block {
    /// Each row's range is mapped onto 0 to 255. It is often lopsided, as it is after GELU.
    pub fn new(x: ArrayView2<'_, f32>) -> Self {
        let mut levels = Array2::<u8>::zeros(x.dim());
        let rows = x.outer_iter().zip(levels.outer_iter_mut()).map(|(row, levels)| {
            let (min, max) = MinMax::new(slice(row)).dispatch();
            // One level is spare, so that rounding the zero cannot push a value out of range.
            let scale = ((max.max(0.0) - min.min(0.0)) / 254.0).max(f32::MIN_POSITIVE);
            let zero = (-min.min(0.0) / scale).ceil();
            round(slice(row), scale, zero, slice_mut(levels));
            (scale, zero as u8)
        });
        let (scales, zero_point): (Vec<f32>, Vec<u8>) = rows.unzip();
        let zeros = QuantParams { zero_point: &zero_point };
        let levels = GEMM.prepack_a_quantized(matrix(levels.view()), zeros).expect("a zero a row");
        Self { levels, scales }
    }
}

/// Writes the low byte of each `value / scale + zero`, rounded to the nearest.
fn round(values: &[f32], scale: f32, zero: f32, bytes: &mut [u8]) {
    // Unlike `as u8`, this way of rounding vectorises.
    let (factor, offset) = (1.0 / scale, ROUNDER + zero);
    vectorized! {
        for (byte, value) in bytes.iter_mut().zip(values) {
            *byte = value.mul_add(factor, offset).to_bits() as u8;
        }
    }
}

//! A weight matrix cut into panels, so that each tile of a product is finished while it is in the
//! cache. rten-gemm computes the tiles.

use std::mem::MaybeUninit;
use std::sync::LazyLock;

use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis};
use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedBMatrix};
use rten_tensor::Matrix;

use super::{Precision, Rows, int8};
use crate::simd::{slice_mut, vectorized};

/// The largest tile that rten-gemm computes without threads of its own.
pub(super) const TILE_ROWS: usize = 64;
pub(super) const TILE_COLUMNS: usize = 128;

pub(super) type Tile<'a> = ArrayViewMut2<'a, MaybeUninit<f32>>;

// An executor is `Sync` but not `Send`, so a static can only hold a reference to one.
static GEMM: LazyLock<&GemmExecutor> = LazyLock::new(|| Box::leak(Box::default()));

pub(super) struct Panels {
    weights: Weights,
    bias: Vec<f32>,
}

enum Weights {
    F32(Vec<Panel>),
    Int8(Vec<int8::Panel>),
}

impl Panels {
    pub fn new(weight: ArrayView2<'_, f32>, bias: &[f32], precision: Precision) -> Self {
        let panels = weight.axis_chunks_iter(Axis(0), TILE_COLUMNS).into_par_iter();
        let weights = match precision {
            Precision::F32 => Weights::F32(panels.map(Panel::new).collect()),
            Precision::Int8 => Weights::Int8(panels.map(int8::Panel::new).collect()),
        };
        Self { weights, bias: bias.to_vec() }
    }

    pub fn is_int8(&self) -> bool {
        matches!(self.weights, Weights::Int8(_))
    }

    /// `activate(x * weightᵀ + bias)`. `amend` then gets each block of rows, with its index.
    pub fn apply(
        &self,
        x: &Rows,
        activate: impl Fn(f32) -> f32 + Sync,
        amend: impl Fn(usize, ArrayViewMut2<'_, f32>) + Sync,
    ) -> Array2<f32> {
        let rounded = if self.is_int8() { x.rounded() } else { &[] };
        let x = x.host.view();
        let mut output = Array2::uninit((x.nrows(), self.bias.len()));
        let blocks = output.axis_chunks_iter_mut(Axis(0), TILE_ROWS).into_par_iter();
        let blocks = blocks.zip(x.axis_chunks_iter(Axis(0), TILE_ROWS)).enumerate();
        #[expect(unsafe_code)]
        blocks.for_each(|(index, (mut block, x))| {
            let tiles = block.axis_chunks_iter_mut(Axis(1), TILE_COLUMNS).into_par_iter();
            tiles.zip(self.bias.par_chunks(TILE_COLUMNS)).enumerate().for_each(
                |(at, (tile, bias))| match &self.weights {
                    Weights::F32(panels) => panels[at].write_product(tile, x, bias, &activate),
                    Weights::Int8(panels) => {
                        panels[at].write_product(tile, &rounded[index], bias, &activate)
                    }
                },
            );
            // SAFETY: there is a panel for each tile, and each writes all of its tile.
            amend(index, unsafe { block.assume_init() });
        });
        // SAFETY: every block has been written.
        #[expect(unsafe_code)]
        unsafe {
            output.assume_init()
        }
    }
}

/// The weights of a few outputs.
struct Panel(PackedBMatrix<f32>);

impl Panel {
    fn new(weight: ArrayView2<'_, f32>) -> Self {
        Self(GEMM.prepack_b(matrix(weight.as_standard_layout().view()).transposed()))
    }

    // Inlined, its buffer would be part of every frame of rayon's recursion.
    #[inline(never)]
    fn write_product(
        &self,
        mut tile: Tile<'_>,
        x: ArrayView2<'_, f32>,
        bias: &[f32],
        activate: &impl Fn(f32) -> f32,
    ) {
        let mut buffer = [MaybeUninit::uninit(); TILE_ROWS * TILE_COLUMNS];
        let (left, right) = (GemmInputA::Unpacked(matrix(x)), GemmInputB::Packed(&self.0));
        let sums = GEMM
            .gemm_uninit(&mut buffer[..tile.len()], left, right, GemmUninitOptions::default())
            .expect("matching shapes");
        vectorized! {
            for (row, sums) in tile.outer_iter_mut().zip(sums.chunks_exact(bias.len())) {
                for (value, (sum, bias)) in slice_mut(row).iter_mut().zip(sums.iter().zip(bias)) {
                    value.write((*activate)(sum + bias));
                }
            }
        }
    }
}

/// A contiguous matrix as rten sees it.
pub(super) fn matrix<T>(view: ArrayView2<'_, T>) -> Matrix<'_, T> {
    Matrix::from_data([view.nrows(), view.ncols()], view.to_slice().expect("whole rows"))
}

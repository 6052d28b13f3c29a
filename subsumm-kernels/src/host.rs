//! The bridge between Burn's CPU tensors and the plain matrices that kernels work on.

use std::fmt;
use std::sync::Arc;

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, NodeGuard, Ops, OpsKind};
use burn::backend::flex::FlexTensor;
use burn::backend::{Autodiff, Flex};
use burn::tensor::{DType, Tensor, TensorData, f16};
use ndarray::{Array2, ArrayView2};

/// A contiguous f32 matrix on the CPU back end. Clones share its memory.
#[derive(Clone, Debug)]
pub(crate) struct Host(FlexTensor);

impl Host {
    /// `None` if the tensor is on another back end, or takes part in autodiff.
    pub fn of(tensor: &Tensor<2>) -> Option<Self> {
        Self::new(&tensor.clone().try_into_primitive::<Flex>().ok()?)
    }

    fn new(tensor: &FlexTensor) -> Option<Self> {
        (tensor.dtype() == DType::F32).then(|| Self(tensor.to_contiguous()))
    }

    pub fn values(&self) -> &[f32] {
        self.0.storage()
    }

    pub fn width(&self) -> usize {
        self.0.layout().shape()[1]
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values()[row * self.width()..][..self.width()]
    }

    /// Copies the values only if they are shared.
    pub fn into_array(self) -> Array2<f32> {
        let shape = self.view().dim();
        let values = self.0.into_data().try_into_vec().expect("f32 values");
        Array2::from_shape_vec(shape, values).expect("a contiguous tensor")
    }

    pub fn view(&self) -> ArrayView2<'_, f32> {
        let shape = (self.0.layout().shape()[0], self.width());
        ArrayView2::from_shape(shape, self.values()).expect("a contiguous tensor")
    }
}

fn into_flex(matrix: Array2<f32>) -> FlexTensor {
    debug_assert!(matrix.is_standard_layout());
    let shape = [matrix.nrows(), matrix.ncols()];
    FlexTensor::from_data(TensorData::new(matrix.into_raw_vec_and_offset().0, shape))
}

pub(crate) fn into_tensor(matrix: Array2<f32>) -> Tensor<2> {
    Tensor::from_primitive::<Flex>(into_flex(matrix))
}

/// Rounds a table to f16, which halves its memory.
pub fn to_half(table: Tensor<2>) -> Tensor<2> {
    use half::vec::HalfFloatVecExt;
    let Some(host) = Host::of(&table) else { return table.cast(DType::F16) };
    let halves = Vec::<f16>::from_f32_slice(host.values());
    Tensor::from_primitive::<Flex>(FlexTensor::from_data(TensorData::new(halves, table.dims())))
}

/// One call of a kernel with `N` inputs, and its place in the autodiff graph if it has one.
pub(crate) struct Operation<const N: usize>(Option<[NodeGuard; N]>);

/// The gradient of each input, or `None` for one that was not wanted.
pub(crate) type InputGradients<const N: usize> = [Option<Array2<f32>>; N];

impl<const N: usize> Operation<N> {
    /// `None` if the kernels cannot serve these tensors.
    pub fn start(inputs: [&Tensor<2>; N]) -> Option<(Self, [Host; N])> {
        if !inputs.iter().any(|input| input.is_autodiff()) {
            return Some((Self(None), all(inputs.map(Host::of))?));
        }
        let inputs = all(inputs
            .map(|input| input.clone().autodiff().try_into_primitive::<Autodiff<Flex>>().ok()))?;
        let hosts = all(inputs.each_ref().map(|input| Host::new(input.primitive())))?;
        Some((Self(Some(inputs.map(|input| input.node()))), hosts))
    }

    /// Records `output`. `backward` gets its gradient, and which inputs want theirs.
    pub fn finish(
        self,
        output: Array2<f32>,
        backward: impl Fn(&Host, [bool; N]) -> InputGradients<N> + Send + Sync + 'static,
    ) -> Tensor<2> {
        let Some(nodes) = self.0 else { return into_tensor(output) };
        let step = Step(Arc::new(backward)).prepare::<NoCheckpointing>(nodes);
        Tensor::from_primitive::<Autodiff<Flex>>(match step.compute_bound().stateful() {
            OpsKind::Tracked(step) => step.finish((), into_flex(output)),
            OpsKind::UnTracked(step) => step.finish(into_flex(output)),
        })
    }
}

fn all<T, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("checked")))
}

type BackwardPass<const N: usize> = dyn Fn(&Host, [bool; N]) -> InputGradients<N> + Send + Sync;

struct Step<const N: usize>(Arc<BackwardPass<N>>);

impl<const N: usize> fmt::Debug for Step<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a kernel's backward pass")
    }
}

impl<const N: usize> Backward<Flex, N> for Step<N> {
    type State = ();

    fn backward(self, ops: Ops<(), N>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let output = Host(gradients.consume::<Flex>(&ops.node).to_contiguous());
        let inputs = self.0(&output, ops.parents.each_ref().map(Option::is_some));
        for (parent, gradient) in ops.parents.into_iter().zip(inputs) {
            if let (Some(parent), Some(gradient)) = (parent, gradient) {
                gradients.register::<Flex>(parent.id, into_flex(gradient));
            }
        }
    }
}

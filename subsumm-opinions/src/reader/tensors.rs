//! The small networks' files. They are part of the build, so a fault in one is a bug and panics.

use ndarray::{Array1, Array2, ArrayView2};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

pub(super) struct Tensors(SafeTensors<'static>);

impl Tensors {
    pub fn open(file: &str) -> Self {
        Self(SafeTensors::deserialize(super::file(file)).expect("a safetensors file"))
    }

    fn tensor(&self, name: &str) -> TensorView<'static> {
        self.0.tensor(name).expect("an embedded tensor")
    }

    pub fn vector(&self, name: &str) -> Array1<f32> {
        self.tensor(name).data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
    }

    /// The values of a matrix in int8, and the scale of each row.
    pub fn rounded(&self, name: &str) -> (&'static [i8], Array1<f32>) {
        (bytemuck::cast_slice(self.tensor(name).data()), self.vector(&format!("{name}_scale")))
    }

    pub fn linear(&self, name: &str) -> Linear {
        let (bias, name) = (self.vector(&format!("{name}.bias")), format!("{name}.weight"));
        let tensor = self.tensor(&name);
        let shape = (tensor.shape()[0], tensor.shape()[1]);
        let weight = if tensor.dtype() == Dtype::I8 {
            let (values, scales) = self.rounded(&name);
            Array2::from_shape_fn(shape, |(row, at)| {
                f32::from(values[row * shape.1 + at]) * scales[row]
            })
        } else {
            self.vector(&name).into_shape_with_order(shape).expect("the tensor's own shape")
        };
        Linear { weight, bias }
    }

    pub fn perceptron(&self, layers: [&str; 2]) -> Perceptron {
        Perceptron(layers.map(|name| self.linear(name)))
    }
}

pub(super) struct Linear {
    weight: Array2<f32>,
    bias: Array1<f32>,
}

impl Linear {
    pub fn apply(&self, rows: ArrayView2<'_, f32>) -> Array2<f32> {
        rows.dot(&self.weight.t()) + &self.bias
    }
}

/// Two linear layers with a ReLU between them.
pub(super) struct Perceptron([Linear; 2]);

impl Perceptron {
    pub fn apply(&self, rows: ArrayView2<'_, f32>) -> Array2<f32> {
        let [hidden, output] = &self.0;
        output.apply(hidden.apply(rows).mapv_into(|value| value.max(0.0)).view())
    }
}

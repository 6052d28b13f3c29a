use std::cmp::Reverse;

use burn::tensor::Tensor;
use ndarray::{Array2, Axis, s};

use crate::Spans;
use crate::host::Operation;
use crate::math::{sigmoid, tanh};
use crate::product::{Right, wide_product};
use crate::simd::{slice, slice_mut, vectorized};

/// The states of an LSTM along each sequence, or against it: `[rows, size]`.
///
/// `gates` is what the inputs add to the input, forget, cell and output gates, `[rows, 4 * size]`,
/// and `recurrent` is `[4 * size, size]`, as in PyTorch.
///
/// # Panics
///
/// On any back end but the CPU's. A step is too small to gain from another.
pub fn lstm(gates: Tensor<2>, recurrent: Tensor<2>, spans: &Spans, is_reversed: bool) -> Tensor<2> {
    let (operation, [gates, recurrent]) =
        Operation::start([&gates, &recurrent]).expect("f32 on the CPU");
    let (steps, size) = (steps(spans, is_reversed), recurrent.width());
    let mut open = Array2::zeros(gates.view().dim());
    let [mut output, mut earlier_states, mut earlier_cells] =
        [(); 3].map(|()| Array2::zeros((spans.rows(), size)));
    let [mut states, mut cells] = [(); 2].map(|()| Array2::zeros((spans.count(), size)));
    let weights = Right::new(recurrent.view().t());
    for rows in &steps {
        let mut sums = gates.view().select(Axis(0), rows);
        weights.add_to(sums.view_mut(), states.slice(s![..rows.len(), ..]), 1.0);
        for (at, &row) in rows.iter().enumerate() {
            earlier_states.row_mut(row).assign(&states.row(at));
            earlier_cells.row_mut(row).assign(&cells.row(at));
            let (open, sums) = (slice_mut(open.row_mut(row)), slice(sums.row(at)));
            advance(sums, open, slice_mut(cells.row_mut(at)), slice_mut(states.row_mut(at)));
            output.row_mut(row).assign(&states.row(at));
        }
    }
    operation.finish(output, move |gradient, _| {
        let (weights, mut of_gates) = (Right::new(recurrent.view()), Array2::zeros(open.dim()));
        let [mut of_states, mut of_cells] = [(); 2].map(|()| Array2::zeros(states.dim()));
        for rows in steps.iter().rev() {
            for (at, &row) in rows.iter().enumerate() {
                let of_state = &of_states.row(at) + &gradient.view().row(row);
                let known = [open.row(row), earlier_cells.row(row), of_state.view()].map(slice);
                retreat(known, slice_mut(of_cells.row_mut(at)), slice_mut(of_gates.row_mut(row)));
            }
            let mut of_states = of_states.slice_mut(s![..rows.len(), ..]);
            of_states.fill(0.0);
            weights.add_to(of_states, of_gates.select(Axis(0), rows).view(), 1.0);
        }
        let of_recurrent = wide_product(of_gates.t(), earlier_states.view());
        [Some(of_gates), Some(of_recurrent)]
    })
}

/// The rows of each step. The longest sequences come first, so those that go on keep their place.
fn steps(spans: &Spans, is_reversed: bool) -> Vec<Vec<usize>> {
    let mut spans: Vec<_> = spans.iter().collect();
    spans.sort_by_key(|span| Reverse(span.len()));
    let rows = |step: usize| {
        let going = spans.iter().take_while(|span| span.len() > step);
        going
            .map(|span| if is_reversed { span.end - 1 - step } else { span.start + step })
            .collect()
    };
    (0..spans.first().map_or(0, |longest| longest.len())).map(rows).collect()
}

#[inline(always)]
fn quarters(gates: &[f32], size: usize) -> [&[f32]; 4] {
    [0, 1, 2, 3].map(|gate| &gates[gate * size..][..size])
}

fn advance(sums: &[f32], open: &mut [f32], cell: &mut [f32], state: &mut [f32]) {
    let size = cell.len();
    vectorized! {
        for (gate, (open, sums)) in open.chunks_mut(size).zip(sums.chunks(size)).enumerate() {
            for (open, &sum) in open.iter_mut().zip(sums) {
                *open = if gate == 2 { tanh(sum) } else { sigmoid(sum) };
            }
        }
        let ([input, forget, new, output], state) = (quarters(open, size), &mut state[..size]);
        for at in 0..size {
            cell[at] = forget[at] * cell[at] + input[at] * new[at];
            state[at] = output[at] * tanh(cell[at]);
        }
    }
}

/// Takes `of_cell` back by one step.
fn retreat([open, earlier, of_state]: [&[f32]; 3], of_cell: &mut [f32], of_gates: &mut [f32]) {
    let size = of_cell.len();
    let (of_input, rest) = of_gates.split_at_mut(size);
    let (of_forget, rest) = rest.split_at_mut(size);
    let (of_new, of_output) = rest.split_at_mut(size);
    vectorized! {
        let [input, forget, new, output] = quarters(open, size);
        let (earlier, of_state, of_output) = (&earlier[..size], &of_state[..size], &mut of_output[..size]);
        for at in 0..size {
            let squashed = tanh(forget[at] * earlier[at] + input[at] * new[at]);
            let total = of_cell[at] + of_state[at] * output[at] * (1.0 - squashed * squashed);
            of_input[at] = total * new[at] * input[at] * (1.0 - input[at]);
            of_forget[at] = total * earlier[at] * forget[at] * (1.0 - forget[at]);
            of_new[at] = total * input[at] * (1.0 - new[at] * new[at]);
            of_output[at] = of_state[at] * squashed * output[at] * (1.0 - output[at]);
            of_cell[at] = total * forget[at];
        }
    }
}

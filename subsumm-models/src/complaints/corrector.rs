use std::sync::Arc;

use burn::module::{Module, Param};
use burn::tensor::{Tensor, activation};
use half::f16;
use serde_json::json;
use subsumm_kernels::{Dropout, Input, select_rows};

use super::{Hints, features, matrix};
use crate::error::{Error, Result};
use crate::network::{FeedForward, Layout, Linear, Norm, snapshot};
use crate::{Checkpoint, Tuning};

const NETWORK: &str = "corrector";
const NEVER: f32 = -1e4;

/// Graph attention over a report's entities, which says which of them belongs at one place in a
/// summary.
#[derive(Module, Debug)]
pub struct Corrector {
    projection: Linear,
    layers: Vec<Layer>,
    output: Linear,
    input_width: usize,
    #[module(skip)]
    origin: Arc<(Checkpoint, Tuning)>,
}

#[derive(Module, Debug)]
struct Layer {
    values: Linear,
    /// For each head, what a node adds to the score of an edge that leaves it, and of one that
    /// reaches it.
    ends: Linear,
    /// And what each kind of edge adds.
    edges: Param<Tensor<2>>,
    norm: Norm,
    feed_forward: FeedForward,
}

/// What a [`Corrector`] reads.
#[derive(Debug, Clone, Default)]
pub struct Graph {
    /// The encoder's state of each node, row after row.
    pub states: Vec<f16>,
    /// Each node's hints.
    pub hints: Vec<Hints>,
    /// Whether each node may be chosen.
    pub is_candidate: Vec<bool>,
    /// For each pair of nodes, row after row, the kind of their edge: below
    /// [`EDGES`](Self::EDGES), and 0 for none.
    pub edges: Vec<usize>,
}

impl Graph {
    /// How many kinds of edge there are.
    pub const EDGES: usize = 8;
}

impl Corrector {
    /// An untrained network of `width`, for states of `input_width`.
    pub fn blank(input_width: usize, width: usize, seed: u64) -> Result<Checkpoint> {
        let config = json!({
            "input_width": input_width, "d_model": width, "encoder_layers": 2, "encoder_attention_heads": 4,
            "encoder_ffn_dim": 2 * width, "vocab_size": 1, "max_position_embeddings": 1,
        });
        Checkpoint::drawn(&super::config(NETWORK, config), seed, |blank| {
            Self::new(blank, Tuning::Frozen)
        })
    }

    /// Builds the network, with gradients unless it is frozen.
    pub fn new(checkpoint: &Checkpoint, tuning: Tuning) -> Result<Self> {
        let (loader, config) = (&super::loader(checkpoint, NETWORK, tuning)?, &checkpoint.config);
        let (layout, input_width) =
            (&Layout::bart(config, "encoder")?, config.size("input_width")?);
        let layer = |at| {
            let [values, ends, edges, norm] =
                layout.in_layer(at, ["values", "ends", "edges", "norm"]);
            Ok(Layer {
                values: loader.head(&values, [layout.width; 2])?,
                ends: loader.head(&ends, [2 * layout.heads, layout.width])?,
                edges: loader.param(&edges, [Graph::EDGES, layout.heads])?,
                norm: Norm::load(loader, layout, &norm)?,
                feed_forward: FeedForward::load(loader, layout, at)?,
            })
        };
        Ok(Self {
            projection: loader
                .head("projection", [layout.width, input_width + Hints::BITS as usize])?,
            layers: (0..layout.layers).map(layer).collect::<Result<_>>()?,
            output: loader.head("output", [1, layout.width])?,
            input_width,
            origin: Arc::new((checkpoint.clone(), tuning)),
        })
    }

    /// The network as it now is, to save.
    pub fn checkpoint(&self) -> Checkpoint {
        snapshot(self, &self.origin.0, self.origin.1)
    }

    /// The probability that each node is the right one.
    pub fn choose(&self, graph: &Graph) -> Result<Vec<f32>> {
        Ok(self.likelihoods(graph, &mut Dropout::off())?.exp().into_data().iter().collect())
    }

    /// The log-probability of each node, which is very low unless it is a candidate.
    pub fn likelihoods(&self, graph: &Graph, dropout: &mut Dropout) -> Result<Tensor<1>> {
        let Graph { states, hints, is_candidate, edges } = graph;
        let nodes = hints.len();
        if is_candidate.len() != nodes
            || edges.len() != nodes * nodes
            || edges.iter().any(|&kind| kind >= Graph::EDGES)
        {
            return Err(Error::input("a known kind of edge for each pair of nodes", edges.len()));
        }
        let x = features([(&states[..], &hints[..])].into_iter(), self.input_width)?;
        let x = self
            .layers
            .iter()
            .fold(self.projection.forward(&x.into()), |x, layer| layer.forward(x, edges, dropout));
        let barred =
            is_candidate.iter().map(|&is_candidate| if is_candidate { 0.0 } else { NEVER });
        let scores = self.output.forward(&x.into()) + matrix(barred.collect(), 1);
        Ok(activation::log_softmax(scores.reshape([nodes]), 0))
    }
}

impl Layer {
    fn forward(&self, x: Tensor<2>, edges: &[usize], dropout: &mut Dropout) -> Tensor<2> {
        let ([nodes, width], heads, input) =
            (x.dims(), self.edges.dims()[1], Input::from(x.clone()));
        let ends = self.ends.forward(&input).transpose();
        let [from, to] = [0, heads].map(|first| ends.clone().narrow(0, first, heads));
        let scores = activation::leaky_relu(from.unsqueeze_dim::<3>(2) + to.unsqueeze_dim(1), 0.2);
        let absent =
            matrix(edges.iter().map(|&kind| if kind == 0 { NEVER } else { 0.0 }).collect(), 1);
        let kinds = select_rows(self.edges.val(), edges.iter().copied()) + absent;
        let weights =
            activation::softmax(scores + kinds.transpose().reshape([heads, nodes, nodes]), 2);
        let values =
            self.values.forward(&input).reshape([nodes, heads, width / heads]).swap_dims(0, 1);
        let found = weights.matmul(values).swap_dims(0, 1).reshape([nodes, width]);
        self.feed_forward.forward(self.norm.of_sum(dropout.apply(found), x), dropout)
    }
}

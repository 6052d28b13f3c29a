//! What is judged from a meaning. `training/network.py` and `training/context.py` are the same
//! networks in PyTorch.

use std::sync::LazyLock;

use ndarray::{Array2, ArrayView1, ArrayView2, s};
use subsumm_core::{Rating, Side};

use super::WIDTH;
use super::tensors::{Linear, Perceptron, Tensors};
use crate::matching::Planes;

pub(crate) static HEADS: LazyLock<Heads> = LazyLock::new(|| {
    let tensors = Tensors::open("heads.safetensors");
    Heads {
        clause: tensors.perceptron(["hidden", "output"]),
        context: tensors.perceptron(["context.0", "context.2"]),
        statement: tensors.linear("statement.turn"),
        topic: tensors.linear("topic.turn"),
    }
});

/// The networks were taught on meanings of this length,
const SCALE: f32 = 20.0;
/// and from planes at this cosine.
const FIRST_COSINE: f32 = 0.55;
/// Praise, complaint, request, no opinion, and an opinion of something else.
const KINDS: usize = 5;
/// No harm, and then each [`Harm`].
const HARMS: usize = 6;

/// The most that context adds to a logit, so that a plain complaint stays one in a five-star review.
const MOST_CHANGE: f32 = 1.25;
/// Most requests are also complaints, so a clause is one from this probability.
const IS_REQUEST: f32 = 0.3;

/// What a reviewer does with a clause.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Praise,
    Complaint,
    Request,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Praise, Self::Complaint, Self::Request];
}

impl From<Side> for Kind {
    fn from(side: Side) -> Self {
        match side {
            Side::Praise => Self::Praise,
            Side::Complaint => Self::Complaint,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Harm {
    Fire,
    Shock,
    Injury,
    Illness,
    Fraud,
}

impl Harm {
    pub const ALL: [Self; 5] = [Self::Fire, Self::Shock, Self::Injury, Self::Illness, Self::Fraud];
}

/// The probabilities that the reader gives to a text.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Judgement {
    kinds: [f32; KINDS],
    /// The likeliest harm, and how likely it is that there is any.
    pub harm: (Harm, f32),
    /// That it gives a reason, unlike "love it".
    pub specific: f32,
    /// That it could be published by itself.
    pub alone: f32,
    /// That it is then a whole sentence.
    pub sentence: f32,
    /// That it is the name of a topic.
    pub name: f32,
}

impl Judgement {
    fn new(logits: ArrayView1<'_, f32>) -> Self {
        let harms: [f32; HARMS] = softmax(|at| logits[KINDS + at]);
        let [specific, alone, sentence, name] =
            std::array::from_fn(|at| sigmoid(logits[KINDS + HARMS + at]));
        let chance = |harm: &Harm| harms[1 + *harm as usize];
        let likeliest = Harm::ALL.into_iter().max_by(|a, b| chance(a).total_cmp(&chance(b)));
        let harm = (likeliest.expect("five harms"), 1.0 - harms[0]);
        Self { kinds: softmax(|at| logits[at]), harm, specific, alone, sentence, name }
    }

    pub fn chance(&self, kind: Kind) -> f32 {
        self.kinds[kind as usize]
    }

    /// `None` if it is likeliest to be no opinion, or not of the thing under review.
    pub fn kind(&self) -> Option<Kind> {
        let is_likeliest =
            |&kind: &Kind| self.kinds.iter().all(|&other| other <= self.chance(kind));
        let request = (self.chance(Kind::Request) >= IS_REQUEST).then_some(Kind::Request);
        request.or_else(|| Kind::ALL.into_iter().find(is_likeliest))
    }

    pub fn is_specific(&self) -> bool {
        self.specific >= 0.5
    }
}

pub(crate) struct Heads {
    clause: Perceptron,
    context: Perceptron,
    statement: Linear,
    topic: Linear,
}

impl Heads {
    /// Judges each text by itself.
    pub fn judge(&self, meanings: ArrayView2<'_, f32>) -> Vec<Judgement> {
        self.clause.apply((&meanings * SCALE).view()).outer_iter().map(Judgement::new).collect()
    }

    /// Judges the kinds of one review's clauses again, in the light of each other and of its rating.
    pub fn revise(&self, clauses: &mut [Judgement], rating: Option<Rating>) {
        let kinds = |at: Option<usize>| {
            at.and_then(|at| clauses.get(at)).map_or([0.0; KINDS], |own| own.kinds)
        };
        let sums: [f32; KINDS] =
            std::array::from_fn(|at| clauses.iter().map(|own| own.kinds[at]).sum());
        let stars = rating.map_or([0.0; 2], |rating| [1.0, (rating.stars() - 3.0) / 2.0]);
        let mut features = Array2::zeros((clauses.len(), 4 * KINDS + stars.len()));
        for (at, mut row) in features.outer_iter_mut().enumerate() {
            let own = kinds(Some(at));
            let others = std::array::from_fn(|kind| {
                (sums[kind] - own[kind]) / (clauses.len() - 1).max(1) as f32
            });
            let values =
                [own, kinds(at.checked_sub(1)), kinds(Some(at + 1)), others].into_iter().flatten();
            row.iter_mut().zip(values.chain(stars)).for_each(|(place, value)| *place = value);
        }
        for (clause, change) in
            clauses.iter_mut().zip(self.context.apply(features.view()).outer_iter())
        {
            clause.kinds =
                softmax(|at| clause.kinds[at].ln() + change[at].clamp(-MOST_CHANGE, MOST_CHANGE));
        }
    }

    /// The planes above which lie the opinions that say these statements.
    pub fn statements(&self, meanings: ArrayView2<'_, f32>) -> Planes {
        planes(&self.statement, meanings)
    }

    /// The same for the opinions that are about topics of these names.
    pub fn topics(&self, meanings: ArrayView2<'_, f32>) -> Planes {
        planes(&self.topic, meanings)
    }
}

fn planes(turn: &Linear, meanings: ArrayView2<'_, f32>) -> Planes {
    let turned = turn.apply(meanings);
    let mut normals = &turned.slice(s![.., ..WIDTH]) + &meanings;
    normals.outer_iter_mut().for_each(|mut row| row *= SCALE / row.dot(&row).sqrt());
    Planes { normals, offsets: (&turned.column(WIDTH) - FIRST_COSINE) * SCALE }
}

fn softmax<const N: usize>(logit: impl Fn(usize) -> f32) -> [f32; N] {
    let logits: [f32; N] = std::array::from_fn(logit);
    let most = logits.into_iter().fold(f32::MIN, f32::max);
    let odds = logits.map(|logit| (logit - most).exp());
    odds.map(|own| own / odds.iter().sum::<f32>())
}

pub(crate) fn sigmoid(logit: f32) -> f32 {
    (1.0 + (-logit).exp()).recip()
}

#[test]
fn equals_pytorch() {
    let probes: serde_json::Value = serde_json::from_str(include_str!("probes.json")).unwrap();
    let table = |name| serde_json::from_value::<Vec<Vec<f32>>>(probes[name].clone()).unwrap();
    let texts: Vec<String> = serde_json::from_value(probes["texts"].clone()).unwrap();
    let meanings = super::meanings(&super::Embedded, &texts).unwrap();
    let planes = HEADS.statements(meanings.view());
    let mut clauses = HEADS.judge(meanings.view());
    HEADS.revise(&mut clauses, Rating::new(2.0).ok());
    let kinds: Vec<_> = clauses.iter().map(|clause| clause.kinds).collect();
    // PyTorch ran in bf16, before the weights were rounded to int8.
    for (found, expected, tolerance) in [
        (HEADS.clause.apply((&meanings * SCALE).view()), table("logits"), 0.5),
        (meanings.dot(&planes.normals.t()) + &planes.offsets, table("backing"), 0.5),
        (ndarray::arr2(&kinds), table("kinds"), 0.03),
    ] {
        assert_eq!(found.len(), expected.concat().len());
        for (found, expected) in found.iter().zip(expected.concat()) {
            assert!((found - expected).abs() < tolerance, "{found} is not {expected}");
        }
    }
}

//! The topic names and statements of the reader's lessons, with their planes worked out beforehand.

use std::sync::LazyLock;

use ndarray::{Array1, Array2};
use rustc_hash::FxHashSet;

use super::tensors::Tensors;
use super::{Kind, WIDTH};
use crate::matching::Planes;
use crate::wording::{Stem, stems};

pub(crate) static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    let tensors = Tensors::open("stock.safetensors");
    let (normals, scales) = tensors.rounded("weight");
    let text = |file| str::from_utf8(super::file(file)).expect("UTF-8");
    let general: FxHashSet<Stem> = stems(text("general.txt")).into_iter().collect();
    let lines = text("stock.txt").lines().enumerate();
    let entries = lines.map(|(row, line)| {
        let (sort, text) = line.split_once(' ').expect("a sort and a text");
        let mut stems = stems(text);
        stems.retain(|stem| sort == "topic" || sort != "common" && !general.contains(stem));
        Entry { text, stems, sort, row }
    });
    Stock { entries: entries.collect(), general, normals, scales, offsets: tensors.vector("bias") }
});

pub(crate) struct Stock {
    entries: Vec<Entry>,
    general: FxHashSet<Stem>,
    normals: &'static [i8],
    scales: Array1<f32>,
    offsets: Array1<f32>,
}

pub(crate) struct Entry {
    pub text: &'static str,
    /// The words that reviews must use for it to be shown. Those that suit most businesses are not among them.
    pub stems: Vec<Stem>,
    sort: &'static str,
    row: usize,
}

impl Stock {
    /// Whether the lessons of many kinds of business have this word in their statements.
    pub fn is_general(&self, stem: &Stem) -> bool {
        self.general.contains(stem)
    }

    pub fn names(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| matches!(entry.sort, "common" | "topic"))
    }

    pub fn statements(&self, kind: Kind) -> impl Iterator<Item = &Entry> {
        let sort = ["praise", "complaint", "request"][kind as usize];
        self.entries.iter().filter(move |entry| entry.sort == sort)
    }

    pub fn planes(&self, entries: &[&Entry]) -> Planes {
        let mut normals = Array2::zeros((entries.len(), WIDTH));
        for (mut normal, &&Entry { row, .. }) in normals.outer_iter_mut().zip(entries) {
            let rounded = ndarray::aview1(&self.normals[row * WIDTH..][..WIDTH]);
            normal.zip_mut_with(&rounded, |own, &value| *own = f32::from(value) * self.scales[row]);
        }
        Planes { normals, offsets: entries.iter().map(|entry| self.offsets[entry.row]).collect() }
    }
}

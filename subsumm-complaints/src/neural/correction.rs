//! The fact corrector, and the swaps that it learns to undo.

use subsumm_core::Result;
use subsumm_models::complaints::{Corrector, Graph};

use super::draft::Name;
use super::graph::is_rival;
use super::{Draft, Reading};

/// Where a wrong entity comes from.
#[derive(Debug, Clone, Copy)]
pub enum Swap<'a> {
    /// Nowhere: the draft stays right.
    None,
    /// The same report.
    Within,
    /// Another report.
    From(&'a Reading),
}

impl Reading {
    /// `label` with one entity swapped for another of its kind, and the position of that entity.
    /// `seed` picks both. `None` if there is nothing to swap.
    pub fn swapped(&self, label: &Draft, swap: Swap<'_>, seed: u64) -> Option<(Draft, usize)> {
        let slot = (seed as usize & 0xffff).checked_rem(label.names.len())?;
        let (mut draft, right) = (label.clone(), &label.names[slot]);
        let (giver, is_foreign) = match swap {
            Swap::None => return Some((draft, slot)),
            Swap::Within => (self, false),
            Swap::From(other) => (other, true),
        };
        let rivals =
            giver.nodes(&Draft::default()).into_iter().map(|node| node.name).filter(|name| {
                let is_absent = !self.report.text.text.contains(&name.text);
                is_rival(name.level, right.level)
                    && name.text != right.text
                    && is_absent == is_foreign
            });
        let mut rivals: Vec<Name> = rivals.collect();
        draft.names[slot] = rivals.swap_remove(((seed >> 16) as usize).checked_rem(rivals.len())?);
        Some((draft, slot))
    }

    /// The graph of a [`swapped`](Self::swapped) label, and which of its nodes is right.
    pub fn lesson(&self, label: &Draft, swap: Swap<'_>, seed: u64) -> Option<(Graph, usize)> {
        let (draft, swapped) = self.swapped(label, swap, seed)?;
        // The entities beside a wrong one must be left alone.
        let slot = if seed >> 62 == 0 { (swapped + 1) % label.names.len() } else { swapped };
        let nodes = self.nodes(&draft);
        let right = nodes.iter().position(|node| node.name.text == label.names[slot].text)?;
        Some((self.graph(&nodes, &draft, slot), right))
            .filter(|(graph, right)| graph.is_candidate[*right])
    }

    /// Replaces each entity of `draft` that the report lacks. If it has them all, the most
    /// doubtful one is replaced, provided that the corrector has that much `certainty`.
    pub fn correct(
        &self,
        mut draft: Draft,
        corrector: &Corrector,
        certainty: f32,
    ) -> Result<Draft> {
        let nodes = self.nodes(&draft);
        let is_known = |name: &Name| nodes.iter().any(|node| node.name.text == name.text);
        let (is_all_known, mut changes) = (draft.names.iter().all(is_known), Vec::new());
        for (slot, name) in
            draft.names.iter().enumerate().filter(|(_, name)| is_all_known || !is_known(name))
        {
            let graph = self.graph(&nodes, &draft, slot);
            let shares = corrector.choose(&graph)?.into_iter().zip(&nodes).zip(graph.is_candidate);
            let (own, others): (Vec<_>, Vec<_>) = shares
                .filter(|own| own.1)
                .map(|own| own.0)
                .partition(|own| own.1.name.text == name.text);
            let doubt = 1.0 - own.first().map_or(0.0, |own| own.0);
            changes.extend(
                others
                    .into_iter()
                    .max_by(|a, b| a.0.total_cmp(&b.0))
                    .map(|best| (doubt, slot, &best.1.name)),
            );
        }
        changes.sort_by(|a, b| b.0.total_cmp(&a.0));
        changes.truncate(if is_all_known { 1 } else { changes.len() });
        for (_, slot, name) in changes.into_iter().filter(|change| change.0 >= certainty) {
            draft.names[slot] = name.clone();
        }
        Ok(draft)
    }
}

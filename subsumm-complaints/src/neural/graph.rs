//! A report's entities as a graph, seen from one place in a draft.

use subsumm_models::complaints::Graph;
use subsumm_models::half::f16;

use super::draft::Name;
use super::hints::Facts;
use super::{Draft, Reading};
use crate::addresses::Level;
use crate::folded::{Folded, Span, length};
use crate::report::Entity;
use crate::subject::stem;

const MOST_NODES: usize = 32;
/// An entity is known by so many of its mentions.
const MOST_MENTIONS: usize = 8;
/// The states are a faint voice beside the hints, or they would be learned by heart.
const STATE_SIZE: f32 = 0.25;

/// One entity, and where the report has it.
pub(super) struct Node {
    pub name: Name,
    mentions: Vec<Span>,
}

impl Reading {
    /// The report's distinct entities, after those of `draft` that it has.
    pub(super) fn nodes(&self, draft: &Draft) -> Vec<Node> {
        let own = draft.names.iter().filter_map(|name| self.report.find(&name.text, name.level));
        let mut entities: Vec<Entity> = Vec::new();
        for entity in own.chain(self.report.entities.iter().cloned()) {
            if entities.len() < MOST_NODES
                && entities.iter().all(|known| self.report.name(known) != self.report.name(&entity))
            {
                entities.push(entity);
            }
        }
        entities.sort_by_key(|entity| entity.span.start);
        let node = |entity: &Entity| {
            let name = self.name(entity);
            let mentions =
                self.report.text.text.match_indices(&name.text).map(|(at, own)| at..at + own.len());
            Node { mentions: mentions.take(MOST_MENTIONS).collect(), name }
        };
        entities.iter().map(node).collect()
    }

    /// The graph for the entity `slot` of `draft`. Its last node is the draft's intention.
    pub(super) fn graph(&self, nodes: &[Node], draft: &Draft, slot: usize) -> Graph {
        let (text, intention) = (&self.report.text.text, Folded::new(&draft.intention).text);
        let (now, matter) = (&draft.names[slot], self.closest_clause(&intention));
        let neighbour = |at: Option<usize>| {
            nodes.iter().find(|node| {
                Some(&node.name.text)
                    == draft.names.get(at.unwrap_or(usize::MAX)).map(|name| &name.text)
            })
        };
        let (before, after) = (neighbour(slot.checked_sub(1)), neighbour(Some(slot + 1)));
        let opening: String = intention.chars().take(2).collect();
        let hints = nodes.iter().enumerate().map(|(rank, node)| {
            let Name { text: name, level } = &node.name;
            let others =
                || draft.names.iter().enumerate().filter(|(at, _)| *at != slot).map(|own| own.1);
            let order = |other: &Node| level.cmp(&other.name.level) as isize + 1;
            Facts::default()
                .one_of(10, Some(*level as usize))
                .one_of(5, Some((rank + 1).ilog2() as usize + usize::from(rank > 1)))
                .one_of(4, Some(node.mentions.len().max(1).ilog2() as usize))
                .one_of(
                    4,
                    Some(
                        (node.mentions.first().map_or(0, |first| first.start) / 20 + 1).ilog2()
                            as usize
                            / 2
                            + usize::from(rank > 0),
                    ),
                )
                .flag(*name == now.text)
                .flag(*level == now.level)
                .flag(name.contains(stem(&now.text)) || now.text.contains(stem(name)))
                .flag(others().any(|other| other.text == *name))
                .flag(others().any(|other| {
                    other.text.contains(stem(name)) || name.contains(stem(&other.text))
                }))
                .flag(others().any(|other| other.level == *level))
                .flag(intention.contains(stem(name)))
                .flag(self.extraction.subject.iter().any(|entity| self.report.name(entity) == name))
                .flag(self.report.entities.iter().any(|entity| self.report.name(entity) == name))
                .flag(node.mentions.iter().any(|mention| {
                    text[mention.end..].trim_start_matches('的').starts_with(&opening)
                }))
                .flag(slot == 0)
                .flag(slot + 1 == draft.names.len())
                .one_of(4, before.map(|before| closeness(&before.mentions, &node.mentions)))
                .one_of(4, after.map(|after| closeness(&node.mentions, &after.mentions)))
                .one_of(3, before.map(|before| order(before) as usize))
                .one_of(3, after.map(|after| order(after) as usize))
                .one_of(
                    4,
                    Some(closeness(
                        &node.mentions,
                        std::slice::from_ref(&(matter.start..matter.start)),
                    )),
                )
                .flag(node.mentions.iter().any(|mention| matter.contains(&mention.start)))
                .one_of(4, Some(length(name) / 3))
                .done()
        });
        let hints = hints.chain([1 << 63]).collect();
        let spans =
            nodes.iter().map(|node| &node.mentions[..]).chain([std::slice::from_ref(&matter)]);
        let edge = |from: usize, to: usize| match (nodes.get(from), nodes.get(to)) {
            _ if from == to => 1,
            (Some(from), Some(to)) => match [
                closeness(&from.mentions, &to.mentions),
                closeness(&to.mentions, &from.mentions),
            ] {
                [0, _] => 2,
                [_, 0] => 3,
                [1, _] | [_, 1] => 4,
                _ if from.name.text == now.text || to.name.text == now.text => 5,
                _ => 6 * usize::from(from.name.level == to.name.level),
            },
            _ => 7,
        };
        let is_candidate = nodes
            .iter()
            .map(|node| is_rival(node.name.level, now.level) || node.name.text == now.text);
        Graph {
            states: spans.flat_map(|spans| self.mean_state(spans)).collect(),
            hints,
            is_candidate: is_candidate.chain([false]).collect(),
            edges: (0..=nodes.len())
                .flat_map(|from| (0..=nodes.len()).map(move |to| (from, to)))
                .map(|(from, to)| edge(from, to))
                .collect(),
        }
    }

    /// The clause that shares most pairs of characters with `intention`.
    fn closest_clause(&self, intention: &str) -> Span {
        let bounds: Vec<usize> =
            intention.char_indices().map(|own| own.0).chain([intention.len()]).collect();
        let shared = |span: &&Span| {
            bounds
                .windows(3)
                .filter(|at| self.report.text.get(span).contains(&intention[at[0]..at[2]]))
                .count()
        };
        self.clauses
            .iter()
            .rev()
            .map(|clause| &clause.span)
            .max_by_key(shared)
            .cloned()
            .unwrap_or_default()
    }

    fn mean_state(&self, spans: &[Span]) -> Vec<f16> {
        let find = |at| self.units.partition_point(|unit| unit.start < at);
        let rows: Vec<usize> =
            spans.iter().flat_map(|span| find(span.start)..find(span.end)).take(12).collect();
        let mut sums = vec![0.0; self.width()];
        for row in &rows {
            let states = &self.states[row * sums.len()..];
            sums.iter_mut().zip(states).for_each(|(sum, state)| *sum += state.to_f32());
        }
        sums.iter().map(|sum| f16::from_f32(sum * STATE_SIZE / rows.len().max(1) as f32)).collect()
    }
}

/// Only an entity of the same kind can take another's place.
pub(super) fn is_rival(level: Level, other: Level) -> bool {
    level.kind() == other.kind()
}

/// How soon any of `later` follows any of `earlier`: 0 at once, 1 within an address, 2 within a
/// sentence or so, and 3 otherwise.
fn closeness(earlier: &[Span], later: &[Span]) -> usize {
    let gaps = earlier
        .iter()
        .flat_map(|first| later.iter().filter_map(|next| next.start.checked_sub(first.end)));
    gaps.min().map_or(3, |gap| [0, 36, 120].iter().filter(|&&most| gap > most).count())
}

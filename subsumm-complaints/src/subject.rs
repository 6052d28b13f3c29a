//! Which of a report's entities say where it is, and who it is about.

use rustc_hash::FxHashMap;

use crate::addresses::{Level, ending};
use crate::clauses::{Clause, Role};
use crate::folded::{Span, length};
use crate::report::{Entity, Report};

/// A longer address loses its middle.
const LONGEST: usize = 20;

/// The paper's merging: entities that follow one another make one address.
pub(crate) fn addresses(report: &Report) -> impl Iterator<Item = &[Entity]> {
    report.entities.chunk_by(|entity, next| {
        let is_one_kind = (entity.level == Level::Person) == (next.level == Level::Person);
        let gap = &report.text.text[entity.span.end..next.span.start];
        let is_joint = |c: char| c.is_ascii_digit() || "号的(段·县区市".contains(c);
        let is_crossing =
            entity.level == Level::Road && next.level == Level::Road && ["与", "和"].contains(&gap);
        is_crossing || is_one_kind && gap.len() < 12 && gap.chars().all(is_joint)
    })
}

/// The addresses, without those that the writer says it is not.
fn undenied(report: &Report) -> impl Iterator<Item = &[Entity]> {
    addresses(report).filter(|address| {
        let before = &report.text.text[..address[0].span.start];
        !before.ends_with("不是") || before.ends_with("是不是")
    })
}

/// The address that is most exact, most repeated, earliest, and closest to the `matter`.
pub(crate) fn choose(report: &Report, clauses: &[Clause], matter: &Span) -> Vec<Entity> {
    let mut counts = FxHashMap::<&str, usize>::default();
    report
        .entities
        .iter()
        .for_each(|entity| *counts.entry(stem(report.name(entity))).or_default() += 1);
    let is_addressed = |entity: &Entity| {
        let at = clauses.partition_point(|clause| clause.span.end <= entity.span.start);
        clauses.get(at).is_none_or(|clause| clause.role == Role::Courtesy)
    };
    let before = |entity: &Entity| &report.text.text[..entity.span.start];
    // The trouble is often not where the writer lives.
    let is_home_first = report
        .entities
        .first()
        .is_some_and(|first| ["住", "住在"].iter().any(|word| before(first).ends_with(word)));
    let score = |rank: usize, address: &[Entity]| {
        let closest = address.iter().max_by_key(|entity| entity.level).unwrap_or(&address[0]);
        let exactness = match closest.level {
            Level::Province | Level::Person => -2.0,
            Level::Office if !matter.contains(&closest.span.start) => -1.5,
            Level::City | Level::Office => -0.5,
            Level::District => 0.0,
            Level::Town => 1.5,
            Level::Road | Level::Village | Level::Business => 2.0,
            Level::Site => 2.5,
        };
        exactness
            + 0.7 * (counts[stem(report.name(closest))].min(4) as f32).ln()
            + 0.8 * address.len().min(2) as f32
            + f32::from(matter.contains(&closest.span.start))
                * if is_home_first { 2.0 } else { 0.8 }
            - 1.2 * (1.0 + rank as f32).ln()
            - 0.4 * (1.0 + closest.span.start as f32 / 100.0).ln()
            - 3.0 * f32::from(is_addressed(closest))
    };
    // A bare city says so little that it does not count against the addresses after it.
    let scored = undenied(report).scan(0, |rank, address| {
        let score = score(*rank, address);
        *rank += usize::from(address.iter().any(|entity| entity.level > Level::Office));
        Some((score, address))
    });
    let Some((_, best)) = scored.reduce(|best, next| if next.0 > best.0 { next } else { best })
    else {
        return Vec::new();
    };
    complete(report, best)
}

/// `address` with its city and district, and short enough for a line.
pub(crate) fn complete(report: &Report, address: &[Entity]) -> Vec<Entity> {
    // "我是某区居民，某小区……" gives the district first, and the estate later.
    let region = undenied(report).next().filter(|first| {
        address[0].level > Level::District && first[0].span.start < address[0].span.start
    });
    // The address may lie in another district, and say so within or before its name.
    let start = address[0].span.start;
    let own =
        report.entities_in(&(0..start)).iter().rfind(|entity| entity.level <= Level::District);
    let is_elsewhere = |first: &[Entity]| {
        own.is_some_and(|own| {
            first
                .iter()
                .any(|entity| entity.level == own.level && report.name(entity) != report.name(own))
        }) || report.name(&address[0]).trim_end_matches('区').contains(['市', '县', '区'])
    };
    let region = region.filter(|first| !is_elsewhere(first)).unwrap_or_default();
    let region = region.iter().filter(|entity| entity.level <= Level::District);
    shortened(report, region.chain(address).cloned().collect())
}

fn shortened(report: &Report, mut address: Vec<Entity>) -> Vec<Entity> {
    address.dedup_by(|next, entity| {
        let is_repeated = report.name(next).starts_with(report.name(entity));
        if is_repeated {
            std::mem::swap(next, entity);
        }
        is_repeated
    });
    if address.len() > 1
        && address[0].level == Level::Province
        && address[1].level <= Level::District
    {
        address.remove(0);
    }
    let size = |address: &[Entity]| {
        address.iter().map(|entity| length(report.name(entity))).sum::<usize>()
    };
    address.truncate(8);
    while address.len() > 2 && size(&address) > LONGEST {
        let middle =
            address[..address.len() - 1].iter().position(|entity| entity.level > Level::District);
        address.remove(middle.unwrap_or(0));
    }
    address
}

/// "丽发新城小区" and "丽发新城" are one place.
pub(crate) fn stem(name: &str) -> &str {
    match ending(name) {
        Some((_, ending @ ("小区" | "物业"))) if length(name) > 3 => {
            &name[..name.len() - ending.len()]
        }
        _ => name,
    }
}

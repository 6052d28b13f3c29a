//! Ratings as people write them: "4", "4,5", "4/5", "4.0 out of 5 stars", "★★★★☆".

use std::ops::RangeInclusive;

use subsumm_core::Rating;

pub(super) type Scale = RangeInclusive<f32>;

pub(super) fn read(cell: &str, scale: &Scale) -> Option<Rating> {
    let (value, top) = parse(cell)?;
    Rating::on_scale(value, top.map_or(scale.clone(), up_to)).ok()
}

/// Percentages start at zero, and stars at one.
fn up_to(top: f32) -> Scale {
    (if top > 10.0 { 0.0 } else { 1.0 })..=top
}

pub(super) fn number(cell: &str) -> Option<f32> {
    Some(parse(cell)?.0)
}

pub(super) fn is_number(cell: &str) -> bool {
    parse(cell).is_some()
}

/// The scale of a column, or `None` if most of its cells are not ratings.
pub(super) fn scale<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Scale> {
    let parsed: Vec<_> = cells.map(parse).collect();
    let numbers: Vec<(f32, Option<f32>)> = parsed.iter().flatten().copied().collect();
    if numbers.len() * 2 <= parsed.len() {
        return None;
    }
    if let Some(top) = numbers.iter().find_map(|number| number.1) {
        return Some(up_to(top));
    }
    let has_zero = numbers.iter().any(|number| number.0 == 0.0);
    // A mistyped "44", or "99" for no answer, must not turn every other rating into a low one.
    let share_above =
        |top: f32| numbers.iter().filter(|number| number.0 > top).count() * 100 / numbers.len();
    let fits = |top: f32| match top {
        5.0 => share_above(5.0) - share_above(10.0) <= 5 && share_above(10.0) <= 33,
        _ => share_above(top) <= 33,
    };
    if has_zero && numbers.iter().all(|number| number.0 <= 1.0) {
        Some(0.0..=1.0)
    } else {
        let lowest = if has_zero { 0.0 } else { 1.0 };
        [1.0..=5.0, lowest..=10.0, 0.0..=100.0].into_iter().find(|scale| fits(*scale.end()))
    }
}

/// The value, and the top of the scale where the cell gives it.
fn parse(cell: &str) -> Option<(f32, Option<f32>)> {
    let cell = cell.trim();
    if let Ok(value) = cell.parse::<f32>() {
        return (value.is_finite() && value >= 0.0).then_some((value, None));
    }
    if cell.starts_with(['★', '⭐']) && !cell.contains(char::is_alphanumeric) {
        return Some((cell.matches(['★', '⭐']).count() as f32, Some(5.0)));
    }
    let narrow = |c: char| {
        if ('０'..='９').contains(&c) {
            char::from(b'0' + (c as u32 - '０' as u32) as u8)
        } else {
            c
        }
    };
    let cell = cell
        .chars()
        .map(narrow)
        .collect::<String>()
        .to_lowercase()
        .replace(',', ".")
        .replace("out of", "/");
    let cell = cell.trim_start_matches("rated").trim_end_matches('s').trim_end_matches("star");
    match cell.split_once('/') {
        Some((value, top)) => Some((value.trim().parse().ok()?, Some(top.trim().parse().ok()?))),
        None => Some((cell.trim().parse().ok()?, None)),
    }
}

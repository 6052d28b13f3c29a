//! Ratings as people write them: "4", "4,5", "4/5", "4.0 out of 5 stars", "★★★★☆", "yes".

use std::collections::HashSet;
use std::ops::RangeInclusive;

use subsumm_core::Rating;

use super::columns::Cells;
use super::names::{key, words};

pub(super) type Scale = RangeInclusive<f32>;

const STARS: &str = "star stars etoile etoiles estrella estrellas estrela estrelas stern sterne sternen stella stelle \
    ster sterren 星 颗星 分 つ星のうち 星最多";
const OUT_OF: &str = "rated outof of sur de von su van uit em";
const YES: &str = "yes true y recommended positive pos oui si sim ja vrai wahr 是 好评";
const NO: &str = "no false n notrecommended negative neg non nao nein nee faux falsch 否 差评";

pub(super) fn read(cell: &str, scale: &Scale) -> Option<Rating> {
    let (value, top) = parse(cell)
        .or_else(|| Some((answer(cell)?, Some(1.0))))
        .or_else(|| Some((spelled(cell)?, None)))?;
    // "0/10" is as low as "1/10".
    let value =
        if top.is_some_and(|top| top > 1.0) && value == 0.0 { *up_to(top?).start() } else { value };
    Rating::on_scale(value, top.map_or(scale.clone(), up_to)).ok()
}

/// Percentages and answers start at zero, and stars at one.
fn up_to(top: f32) -> Scale {
    (if top > 10.0 || top == 1.0 { 0.0 } else { 1.0 })..=top
}

pub(super) fn number(cell: &str) -> Option<f32> {
    Some(parse(cell)?.0)
}

pub(super) fn is_number(cell: &str) -> bool {
    parse(cell).is_some()
}

/// Whether the cell itself says that it is a rating.
pub(super) fn has_stars(cell: &str) -> bool {
    is_number(cell)
        && cell.contains(|c: char| c.is_alphabetic() || "★⭐".contains(c))
        && cell.parse::<f32>().is_err()
}

pub(super) fn is_yes_or_no(cell: &str) -> bool {
    number(cell).or_else(|| answer(cell)).is_some_and(|value| value == 0.0 || value == 1.0)
}

/// Yes, no, or in between.
pub(super) fn is_answer(cell: &str) -> bool {
    answer(cell).is_some() || number(cell).is_some_and(|value| [-1.0, 0.0, 1.0].contains(&value))
}

/// Whole numbers up to five, and not those of rows.
pub(super) fn look_like_stars<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let star =
        |cell| number(cell).filter(|value| value.fract() == 0.0 && Rating::STARS.contains(value));
    let Some(stars) = cells.map(|cell| Some(star(cell)? as usize)).collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    stars.contains(&5)
        && stars.iter().collect::<HashSet<_>>().len() > 1
        && !stars.iter().copied().eq(1..=stars.len())
}

/// The scale of a column, or `None` if most of its cells are not ratings.
pub(super) fn scale(cells: Cells<'_, '_>) -> Option<Scale> {
    let (mut numbers, mut all) = (Vec::new(), 0);
    for (cell, count) in cells {
        all += count;
        numbers.extend(
            parse(cell)
                .or_else(|| Some((answer(cell).or_else(|| spelled(cell))?, None)))
                .map(|(value, top)| (value, top, count)),
        );
    }
    let above = |least: f32| {
        numbers.iter().filter(|number| number.0 > least).map(|number| number.2).sum::<usize>()
    };
    let count = above(f32::MIN);
    if count * 2 <= all {
        return None;
    }
    if let Some(top) = numbers.iter().find_map(|number| number.1) {
        return Some(up_to(top));
    }
    let (has_zero, has_minus) = (above(0.0) < above(-1.0), above(-1.0) < count);
    // A mistyped "44", or "99" for no answer, must not turn every other rating into a low one.
    let strays = (count / 20).max(usize::from(count > 5));
    let fits = |top: f32| match top {
        5.0 => above(5.0) - above(10.0) <= strays && above(10.0) * 3 <= count,
        10.0 => above(10.0) - above(20.0) <= strays && above(10.0) * 3 <= count,
        20.0 => above(20.0) <= strays,
        // Stars times ten.
        50.0 => {
            above(50.0) == 0
                && numbers.iter().all(|number| number.0 > 0.0 && number.0 % 10.0 == 0.0)
        }
        _ => above(top) * 3 <= count,
    };
    if (has_zero || has_minus) && above(1.0) == 0 {
        Some(if has_minus { -1.0 } else { 0.0 }..=1.0)
    } else {
        let lowest = if has_zero { 0.0 } else { 1.0 };
        [1.0..=5.0, lowest..=10.0, 0.0..=20.0, 10.0..=50.0, 0.0..=100.0]
            .into_iter()
            .find(|scale| fits(*scale.end()))
    }
}

fn spelled(cell: &str) -> Option<f32> {
    let at = ["one", "two", "three", "four", "five"]
        .iter()
        .position(|word| word.eq_ignore_ascii_case(cell.trim()))?;
    Some(at as f32 + 1.0)
}

fn answer(cell: &str) -> Option<f32> {
    let cell = key(Some(cell).filter(|cell| cell.len() < 20)?);
    [(YES, 1.0), (NO, 0.0), ("neutral 中评", 0.5)]
        .into_iter()
        .find(|(list, _)| words(list).any(|word| word == cell))
        .map(|own| own.1)
}

/// The value, and the top of the scale where the cell gives it.
fn parse(cell: &str) -> Option<(f32, Option<f32>)> {
    use unicode_normalization::UnicodeNormalization;
    let cell = Some(cell.trim()).filter(|cell| cell.len() < 48)?;
    if let Ok(value) = cell.parse::<f32>() {
        return (value.is_finite() && value >= -1.0).then_some((value, None));
    }
    if cell.starts_with(['★', '⭐']) && !cell.contains(char::is_alphanumeric) {
        return Some((cell.matches(['★', '⭐']).count() as f32, Some(5.0)));
    }
    // A spreadsheet marks a number that is kept as text with an apostrophe.
    let cell = cell.trim_start_matches('\'').nfkc().collect::<String>().replace(',', ".");
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let numbers = cell.split(|c| !is_numeric(c)).filter(|run| !run.trim_matches('.').is_empty());
    let numbers: Vec<f32> = numbers.map(|run| run.parse().ok()).collect::<Option<_>>()?;
    let is_known = |run: &str| {
        let run = key(run);
        let rest = words(STARS)
            .filter_map(|word| run.strip_prefix(word))
            .min_by_key(|rest| rest.len())
            .unwrap_or(&run);
        rest.is_empty() || words(OUT_OF).any(|word| word == rest)
    };
    if !cell.split(is_numeric).all(is_known) || cell.contains(['-', ':', '[', '$', '€']) {
        return None;
    }
    match numbers[..] {
        [value] => Some((value, cell.ends_with('%').then_some(100.0))),
        [top, value] if cell.contains("のうち") => Some((value, Some(top))),
        [value, top] if top > 0.0 && cell.contains(|c: char| c == '/' || c.is_alphabetic()) => {
            Some((value, Some(top)))
        }
        _ => None,
    }
}

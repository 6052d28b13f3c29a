//! Dates as people write them: "2023-11-19", "19th November 2023", "19 nov. 23", "11/19/2023".

use std::collections::BTreeSet;
use std::sync::LazyLock;

use chrono::{DateTime, NaiveDate};
use regex::Regex;

use super::columns::Cells;
use super::names::{key, words};

const MONTHS: [&str; 12] = [
    "january janvier enero januar gennaio janeiro januari",
    "february fevrier febrero februar febbraio fevereiro februari",
    "march mars marzo marz marco maart",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juin junio juni giugno junho",
    "july juillet julio juli luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october octobre octubre oktober ottobre outubro",
    "november novembre noviembre novembro",
    "december decembre diciembre dezember dicembre dezembro",
];

static TIME_OF_DAY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[0-9]{1,2}:[0-9]{2}(:[0-9]{2}([.,][0-9]+)?)?( ?[+-][0-9]{2}:?[0-9]{2})?")
        .expect("a valid pattern")
});

/// How a date of numbers alone, such as 01/02/2024, is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DateOrder {
    /// As the first of February.
    DayFirst,
    /// As the second of January.
    MonthFirst,
    /// As in 24/02/01, where the year has two digits.
    YearFirst,
}

enum Written {
    Plain(NaiveDate),
    /// Three numbers, the last of which would be this year.
    Either(i32, [u32; 3]),
}

pub(super) fn read(cell: &str, order: DateOrder) -> Option<NaiveDate> {
    match (parse(cell, true)?, order) {
        (Written::Plain(date), _) => Some(date),
        (Written::Either(_, [year, month, day]), DateOrder::YearFirst) => {
            NaiveDate::from_ymd_opt(2000 + year as i32, month, day)
        }
        (Written::Either(year, [day, month, _]), DateOrder::DayFirst)
        | (Written::Either(year, [month, day, _]), DateOrder::MonthFirst) => {
            NaiveDate::from_ymd_opt(year, month, day)
        }
    }
}

/// A bare number is a date only in a column that `is_named` as one.
pub(super) fn are_dates(cells: Cells<'_, '_>, is_named: bool) -> bool {
    let dated: Vec<bool> =
        cells.take(20).map(|(cell, _)| parse(cell, is_named).is_some()).collect();
    dated.iter().filter(|&&is_date| is_date).count() * 3 > dated.len() * 2
}

/// What a column shows of its [`DateOrder`]: the values that each of its three numbers takes.
#[derive(Default)]
pub(super) struct Clues {
    values: [BTreeSet<u32>; 3],
    has_points: bool,
}

impl Clues {
    pub fn add(&mut self, cell: &str) {
        if let Some(Written::Either(_, numbers)) = parse(cell, false) {
            self.values
                .iter_mut()
                .zip(numbers)
                .for_each(|(values, number)| _ = values.insert(number));
            self.has_points |=
                cell.trim_start().trim_start_matches(char::is_numeric).starts_with('.');
        }
    }

    pub fn order(&self) -> Option<DateOrder> {
        let [first, second, third] = &self.values;
        // Years vary less than days do.
        if third.last() <= Some(&31) && second.last() <= Some(&12) && third.len() > first.len() {
            return None;
        }
        // Exports that know only the month give every review its first day.
        let is_day = |own: &BTreeSet<u32>, other: &BTreeSet<u32>| {
            own.last() > Some(&12)
                || own.iter().eq(&[1]) && other.len() > 5 && other.last() <= Some(&12)
        };
        match (is_day(first, second), is_day(second, first)) {
            (true, false) => Some(DateOrder::DayFirst),
            (false, true) => Some(DateOrder::MonthFirst),
            (false, false) if first.is_empty() || self.has_points => Some(DateOrder::DayFirst),
            _ => None,
        }
    }
}

fn parse(cell: &str, takes_numbers: bool) -> Option<Written> {
    let cell = Some(cell.trim()).filter(|cell| cell.len() < 80)?;
    if let Ok(number) = cell.parse::<f64>() {
        return from_number(number as i64).filter(|_| takes_numbers).map(Written::Plain);
    }
    let cell = TIME_OF_DAY.replace(cell, " ");
    let runs = cell.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    let runs: Vec<&str> = runs.take(3).collect();
    let numbers: Vec<u32> = runs.iter().map(|run| run.parse().ok()).collect::<Option<_>>()?;
    let year = |at: usize| match (runs[at].len(), numbers[at] as i32) {
        (4, year @ 1970..=2100) => Some(year),
        (2, year) => Some(if year < 70 { 2000 + year } else { 1900 + year }),
        _ => None,
    };
    let named = cell.rsplit(|c: char| !c.is_alphabetic()).find_map(month);
    let (year, month, day) = match (named, &numbers[..]) {
        (Some(month), [1970..=2100]) => (year(0)?, month, 1),
        (Some(month), [1970..=2100, day, ..]) => (year(0)?, month, *day),
        (Some(month), [day, _, ..]) => (year(1)?, month, *day),
        (None, [1970..=2100, month]) => (year(0)?, *month, 1),
        (None, [1970..=2100, month, day]) => (year(0)?, *month, *day),
        (None, &[first @ 1..=31, second @ 1..=31, third]) if first.min(second) <= 12 => {
            return Some(Written::Either(year(2)?, [first, second, third]));
        }
        _ => return None,
    };
    NaiveDate::from_ymd_opt(year, month, day).map(Written::Plain)
}

fn month(word: &str) -> Option<u32> {
    let word = key(Some(word).filter(|word| word.len() > 2)?);
    MONTHS
        .iter()
        .zip(1..)
        .find(|(names, _)| words(names).any(|name| name.starts_with(&word)))
        .map(|own| own.1)
}

/// A spreadsheet's serial day, 20231119, or Unix time in seconds or a finer unit.
fn from_number(number: i64) -> Option<NaiveDate> {
    match number {
        30_000..60_000 => {
            DateTime::from_timestamp((number - 25_569) * 86_400, 0).map(|time| time.date_naive())
        }
        19_700_101..21_000_101 => NaiveDate::from_ymd_opt(
            (number / 10_000) as i32,
            (number / 100 % 100) as u32,
            (number % 100) as u32,
        ),
        _ => {
            let seconds = [1, 1_000, 1_000_000, 1_000_000_000].map(|unit| number / unit);
            let seconds = seconds
                .into_iter()
                .find(|seconds| (300_000_000..4_100_000_000).contains(seconds))?;
            DateTime::from_timestamp(seconds, 0).map(|time| time.date_naive())
        }
    }
}

//! The ratings over time, and the praise and complaints of each topic.

use chrono::{Datelike, Days};
use subsumm_core::{Date, Review, Topic};

use super::percent;

const MOST_PERIODS: i32 = 24;

pub(super) struct Trend {
    pub unit: &'static str,
    pub periods: Vec<String>,
    /// All reviews, and then those of each topic.
    pub charts: Vec<Chart>,
}

pub(super) struct Chart {
    pub name: String,
    /// For each period: the reviews against, those in favour, and the rest.
    pub counts: Vec<[usize; 3]>,
    pub most: usize,
}

impl Chart {
    pub fn height(&self, count: &usize) -> usize {
        percent(*count, self.most)
    }
}

#[derive(Clone, Copy)]
enum Unit {
    Days(i32),
    Months(i32),
}

const UNITS: [(Unit, &str); 6] = [
    (Unit::Days(1), "day"),
    (Unit::Days(7), "week"),
    (Unit::Months(1), "month"),
    (Unit::Months(3), "quarter"),
    (Unit::Months(12), "year"),
    (Unit::Months(120), "decade"),
];

impl Unit {
    fn period(self, date: Date) -> i32 {
        match self {
            // The first day of the era was a Monday.
            Self::Days(days) => (date.num_days_from_ce() - 1) / days,
            Self::Months(months) => (date.year() * 12 + date.month0() as i32) / months,
        }
    }

    fn name(self, period: i32) -> String {
        match self {
            Self::Days(days) => Date::from_ymd_opt(1, 1, 1)
                .and_then(|first| first.checked_add_days(Days::new((period * days) as u64)))
                .unwrap_or_default()
                .to_string(),
            Self::Months(1) => format!("{}-{:02}", period / 12, period % 12 + 1),
            Self::Months(3) => format!("{} Q{}", period / 4, period % 4 + 1),
            Self::Months(months) => (period * months / 12).to_string(),
        }
    }
}

impl Trend {
    /// `None` unless the reviews have several dates.
    pub fn of(reviews: &[Review], topics: &[Topic]) -> Option<Self> {
        let dates = || reviews.iter().filter_map(|review| review.date);
        let (first, last) = (dates().min()?, dates().max()?);
        let (unit, name) = UNITS
            .into_iter()
            .find(|(unit, _)| unit.period(last) - unit.period(first) < MOST_PERIODS)?;
        let periods = (first < last).then(|| unit.period(first)..=unit.period(last))?;
        let chart = |name: &str, sides: &mut dyn Iterator<Item = (usize, usize)>| {
            let mut counts = vec![[0; 3]; periods.clone().count()];
            for (date, side) in sides.filter_map(|(at, side)| Some((reviews.get(at)?.date?, side)))
            {
                counts[(unit.period(date) - periods.start()) as usize][side] += 1;
            }
            let most = counts.iter().map(|counts| counts.iter().sum()).max().unwrap_or(0);
            Chart { name: name.to_owned(), counts, most }
        };
        let side = |review: &Review| match review.rating.map(|rating| rating.stars()) {
            Some(..=2.5) => 0,
            Some(3.5..) => 1,
            _ => 2,
        };
        let mut charts = vec![chart("All reviews", &mut reviews.iter().map(side).enumerate())];
        charts.extend(topics.iter().map(|Topic { name, praise, complaints }| {
            chart(
                name,
                &mut complaints.iter().map(|&at| (at, 0)).chain(praise.iter().map(|&at| (at, 1))),
            )
        }));
        charts.retain(|chart| chart.most > 0);
        Some(Self {
            unit: name,
            periods: periods.map(|period| unit.name(period)).collect(),
            charts,
        })
    }
}

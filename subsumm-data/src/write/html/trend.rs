//! How often each aspect is mentioned over time, and in what kind of review.

use chrono::{Datelike, Days};
use rayon::prelude::*;
use subsumm_core::text::{is_ideograph, stem};
use subsumm_core::{Date, Field, Review};

use super::percent;

const MOST_PERIODS: i32 = 24;

pub(super) struct Trend {
    pub unit: &'static str,
    pub periods: Vec<String>,
    /// All reviews, and then those of each aspect.
    pub charts: Vec<Chart>,
}

pub(super) struct Chart {
    pub name: String,
    /// For each period: the unhappy reviews, the happy ones, and the rest.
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
    pub fn of(reviews: &[Review], aspects: &[&str]) -> Option<Self> {
        let dates = || reviews.iter().filter_map(|review| review.date);
        let (first, last) = (dates().min()?, dates().max()?);
        let (unit, name) = UNITS
            .into_iter()
            .find(|(unit, _)| unit.period(last) - unit.period(first) < MOST_PERIODS)?;
        let periods = Some(unit.period(first)..=unit.period(last)).filter(|_| first < last)?;
        let names = ["All reviews"].iter().chain(aspects);
        let mut charts: Vec<Chart> = names
            .map(|name| Chart {
                name: (*name).to_owned(),
                counts: vec![[0; 3]; periods.clone().count()],
                most: 0,
            })
            .collect();
        let terms: Vec<Term> = aspects.iter().map(|aspect| Term::new(aspect)).collect();
        let mentions = |review: &Review| -> Vec<bool> {
            let text = [Field::Title, Field::Text]
                .map(|field| review.field(field))
                .join("\n")
                .to_lowercase();
            [true].into_iter().chain(terms.iter().map(|term| term.is_in(&text))).collect()
        };
        for (review, mentions) in
            reviews.iter().zip(reviews.par_iter().map(mentions).collect::<Vec<_>>())
        {
            let Some(date) = review.date else { continue };
            let side = match review.rating.map(|rating| rating.stars()) {
                Some(..=2.5) => 0,
                Some(3.5..) => 1,
                _ => 2,
            };
            for (chart, is_mentioned) in charts.iter_mut().zip(mentions) {
                let counts = &mut chart.counts[(unit.period(date) - periods.start()) as usize];
                counts[side] += usize::from(is_mentioned);
                chart.most = chart.most.max(counts.iter().sum());
            }
        }
        charts.retain(|chart| chart.most > 0);
        Some(Self {
            unit: name,
            periods: periods.map(|period| unit.name(period)).collect(),
            charts,
        })
    }
}

/// An aspect, as the stems of its words.
struct Term(Vec<String>);

impl Term {
    fn new(aspect: &str) -> Self {
        Self(
            aspect
                .to_lowercase()
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .map(stem)
                .collect(),
        )
    }

    fn is_in(&self, text: &str) -> bool {
        self.0.iter().all(|own| {
            // A stem's last letter may be in none of its words: "battery" becomes "batteri".
            let opening = own.strip_suffix(|c: char| c.is_ascii() && own.len() > 3).unwrap_or(own);
            text.match_indices(opening).any(|(at, _)| {
                let word =
                    || text[at..].split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
                own.starts_with(is_ideograph)
                    || !text[..at].ends_with(char::is_alphanumeric) && stem(word()) == *own
            })
        })
    }
}

//! Reports about the same place and the same problem.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use subsumm_core::{Error, Evidence, Field, Point, Result, Review, Summarizer, Summary};

use crate::addresses::{Level, is_among};
use crate::extract::Extract;
use crate::folded::{Folded, fold, length};
use crate::line::{Condenser, Line};
use crate::subject::stem;

/// The cosine with a group's words from which a report is about its problem.
const ALIKE: f32 = 0.22;
/// A word of the intention counts as much as this many mentions elsewhere.
const EMPHASIS: f32 = 3.0;
/// A report is compared with so many of its place's latest groups.
const MOST_RIVALS: usize = 200;
const QUOTES: usize = 3;
/// Words that reports of any problem share.
const COMMON: &str = "小区 业主 居民 领导 部门 政府 相关 有关 问题 情况 解决 处理 希望 请求 恳请 反映 投诉 举报 没有 \
    严重 影响 生活 进行 要求 尊敬 您好 你好 谢谢 多次 知道 百姓 老百姓 市民 住户 附近 请问 开发商 物业 公司 社区 \
    街道 书记 回复 答复 重视 关注 导致 造成 存在 发现 作为 需要 能够 是否 时候 时间 工作 人员 国家 规定";

/// Reports that belong together.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HotSpot {
    /// The most exact place or organisation that they all name, or empty for a lone report
    /// without one.
    pub place: String,
    /// The line of the most typical of them.
    pub summary: String,
    /// Their positions in the input, from 0.
    pub reports: Vec<usize>,
}

/// Groups `reports` by the place and the problem of their `lines`, with the largest group first.
/// Each report that has a line is in one group.
///
/// ```
/// use subsumm_complaints::{Condenser, Extract, hot_spots};
///
/// let reports = ["枫林小区电梯经常故障。", "枫林小区垃圾无人清理。", "枫林小区的电梯又出故障了。"];
/// let spots = hot_spots(&reports, &Extract::new().condense_all(&reports)?);
/// assert_eq!((&*spots[0].place, &spots[0].reports[..]), ("枫林小区", &[0, 2][..]));
/// # Ok::<(), subsumm_core::Error>(())
/// ```
pub fn hot_spots(reports: &[&str], lines: &[Line]) -> Vec<HotSpot> {
    let mut places = FxHashMap::<Result<String, usize>, Vec<usize>>::default();
    for (at, line) in
        lines.iter().enumerate().take(reports.len()).filter(|(_, line)| !line.summary.is_empty())
    {
        // Writers start a name at different points, but end it alike.
        let key = place(line).map(|name| stem(&folded(name)).chars().rev().take(3).collect());
        places.entry(key.ok_or(at)).or_default().push(at);
    }
    let by_place =
        places.into_par_iter().flat_map_iter(|(_, members)| by_problem(&members, reports, lines));
    let mut spots: Vec<HotSpot> = by_place.collect();
    spots.sort_by_key(|spot| (std::cmp::Reverse(spot.reports.len()), spot.reports[0]));
    spots
}

fn folded(text: &str) -> String {
    text.chars().map(fold).collect()
}

/// A whole city or district is no spot.
fn place(line: &Line) -> Option<&str> {
    let levels =
        line.entities.iter().map(|own| (Level::of(&folded(&own.text), own.kind), &*own.text));
    levels
        .filter(|(level, _)| *level > Level::Office && *level != Level::Person)
        .max_by_key(|own| (own.0 == Level::Site, own.0))
        .map(|own| own.1)
}

/// By the rest of the name, or by the city and the district, which tell two "人民路" apart.
fn is_elsewhere(line: &Line, other: &Line) -> bool {
    let region = |line: &Line, level| {
        let names = line.entities.iter().map(|own| (folded(&own.text), own.kind));
        names.into_iter().find(|(name, kind)| Level::of(name, *kind) == level).map(|own| own.0)
    };
    let [own, others] =
        [line, other].map(|line| stem(&folded(place(line).unwrap_or_default())).to_owned());
    !own.ends_with(&others) && !others.ends_with(&own)
        || [Level::City, Level::District]
            .into_iter()
            .any(|level| region(line, level).zip(region(other, level)).is_some_and(|(a, b)| a != b))
}

fn by_problem(members: &[usize], reports: &[&str], lines: &[Line]) -> Vec<HotSpot> {
    let mut groups: Vec<(Vec<usize>, Topic)> = Vec::new();
    for &at in members {
        let topic =
            if members.len() > 1 { Topic::new(reports[at], &lines[at]) } else { Topic::default() };
        let scored =
            groups.iter_mut().rev().take(MOST_RIVALS).map(|group| (topic.cosine(&group.1), group));
        let alike = scored.filter(|(cosine, group)| {
            *cosine >= ALIKE && !is_elsewhere(&lines[at], &lines[group.0[0]])
        });
        match alike.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, (members, all))) => {
                members.push(at);
                all.add(topic);
            }
            None => groups.push((vec![at], topic)),
        }
    }
    let spot = |(reports, all): (Vec<usize>, Topic)| {
        let typical = |&at: &usize| {
            (if reports.len() > 1 { Topic::new("", &lines[at]).cosine(&all) } else { 0.0 }, at)
        };
        let line = &lines[reports
            .iter()
            .rev()
            .map(typical)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(reports[0], |best| best.1)];
        HotSpot {
            place: place(line).unwrap_or_default().to_owned(),
            summary: line.summary.clone(),
            reports,
        }
    };
    groups.into_iter().map(spot).collect()
}

/// The weights of a report's nouns and verbs, at unit length, or the sum of several reports'.
#[derive(Default)]
struct Topic {
    weights: FxHashMap<String, f32>,
    squares: f32,
}

impl Topic {
    fn new(report: &str, line: &Line) -> Self {
        let names = folded(&line.entities.iter().map(|own| &*own.text).collect::<String>());
        let mut weights = FxHashMap::<String, f32>::default();
        for (text, weight) in [(report, 1.0), (&line.intention, EMPHASIS)] {
            let text = Folded::new(text);
            for word in text.words.iter().filter(|word| word.is(&["n", "v", "j", "l", "i", "en"])) {
                let word = text.get(&word.span);
                if length(word) > 1 && !names.contains(word) && !is_among(COMMON, word) {
                    *weights.entry(word.to_owned()).or_default() += weight;
                }
            }
        }
        let norm = weights.values().map(|weight| weight * weight).sum::<f32>().sqrt();
        weights.values_mut().for_each(|weight| *weight /= norm);
        Self { squares: f32::from(!weights.is_empty()), weights }
    }

    fn add(&mut self, other: Self) {
        self.squares += other.squares + 2.0 * other.dot(self);
        other
            .weights
            .into_iter()
            .for_each(|(word, weight)| *self.weights.entry(word).or_default() += weight);
    }

    fn dot(&self, other: &Self) -> f32 {
        self.weights
            .iter()
            .filter_map(|(word, weight)| Some(weight * other.weights.get(word)?))
            .sum()
    }

    fn cosine(&self, other: &Self) -> f32 {
        self.dot(other) / (self.squares * other.squares).sqrt().max(f32::MIN_POSITIVE)
    }
}

/// Summarises reports as their hot spots: each is a con, whose aspect is its place. The verdict is
/// the largest. A quote is the place as one of the reports gives it, since the rest may be private.
///
/// ```
/// use subsumm_complaints::HotSpots;
/// use subsumm_core::{Review, Summarizer};
///
/// let reports = ["枫林小区电梯经常故障。", "枫林小区的电梯又出故障了。"].map(Review::new);
/// assert_eq!(HotSpots::default().summarize(&reports)?.cons[0].support, 2);
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct HotSpots<C = Extract>(pub C);

impl Default for HotSpots {
    fn default() -> Self {
        Self(Extract::new())
    }
}

impl<C: Condenser> Summarizer for HotSpots<C> {
    fn summarize(&self, reviews: &[Review]) -> Result<Summary> {
        let reports: Vec<&str> = reviews.iter().map(|review| &*review.text).collect();
        let lines = self.0.condense_all(&reports)?;
        let quote = |&at: &usize| {
            let entity = lines[at].entities.last()?;
            Evidence::quote(reviews, at, Field::Text, entity.start..entity.end)
        };
        let point = |spot: HotSpot| Point {
            support: spot.reports.len(),
            evidence: spot.reports.iter().filter_map(quote).take(QUOTES).collect(),
            text: spot.summary,
            aspect: spot.place,
        };
        let cons: Vec<Point> = hot_spots(&reports, &lines).into_iter().map(point).collect();
        let verdict = vec![cons.first().cloned().ok_or(Error::NoReviews { blank: reviews.len() })?];
        let used = cons.iter().map(|point| point.support).sum();
        Ok(Summary {
            reviews: used,
            skipped: reviews.len() - used,
            verdict,
            cons,
            ..Summary::default()
        })
    }
}

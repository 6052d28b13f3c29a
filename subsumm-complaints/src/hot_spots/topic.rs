//! Whether two reports have one problem.

use rustc_hash::FxHashMap;

use super::place::folded;
use crate::folded::{Folded, is_among, length};
use crate::line::Line;

/// A word of the intention counts as much as this many mentions elsewhere.
const EMPHASIS: f32 = 3.0;
/// Words that reports of any problem share.
const COMMON: &str = "小区 业主 居民 领导 部门 政府 相关 有关 问题 情况 解决 处理 希望 请求 恳请 反映 投诉 举报 没有 \
    严重 影响 生活 进行 要求 尊敬 您好 你好 谢谢 多次 知道 百姓 老百姓 市民 住户 附近 请问 开发商 物业 公司 社区 \
    街道 书记 回复 答复 重视 关注 导致 造成 存在 发现 作为 需要 能够 是否 时候 时间 工作 人员 国家 规定";

/// The weights of a report's nouns and verbs, at unit length, or the sum of several reports'.
#[derive(Default)]
pub(super) struct Topic {
    weights: FxHashMap<String, f32>,
    squares: f32,
}

impl Topic {
    pub(super) fn new(report: &str, line: &Line) -> Self {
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

    pub(super) fn add(&mut self, other: Self) {
        self.squares += other.squares + 2.0 * other.dot(self);
        other
            .weights
            .into_iter()
            .for_each(|(word, weight)| *self.weights.entry(word).or_default() += weight);
    }

    pub(super) fn dot(&self, other: &Self) -> f32 {
        self.weights
            .iter()
            .filter_map(|(word, weight)| Some(weight * other.weights.get(word)?))
            .sum()
    }

    pub(super) fn cosine(&self, other: &Self) -> f32 {
        self.dot(other) / (self.squares * other.squares).sqrt().max(f32::MIN_POSITIVE)
    }
}

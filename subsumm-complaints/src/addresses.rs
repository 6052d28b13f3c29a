//! Places and organisations, found from the words that end their names.

use rayon::prelude::*;
use subsumm_core::Result;

use crate::folded::{Folded, Span, Word, is_among, length};
use crate::line::{Kind, Mention, Recognizer};
use crate::report::Report;

/// The most characters before a name's ending.
const LONGEST_STEM: usize = 10;
/// A name that is this long takes no further ending.
const LONGEST_BYTES: usize = 60;

/// How closely an entity says where, from the vaguest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Province,
    City,
    District,
    /// A bureau, which is more often addressed than complained of.
    Office,
    Town,
    Road,
    Village,
    Site,
    Business,
    Person,
}

const ENDINGS: [(Level, &str); 9] = [
    (Level::Office, "局 委员会 管委会 政府 法院 派出所 大队 支队 办事处 管理处 管理所 厅"),
    (
        Level::Business,
        "公司 集团 银行 医院 卫生院 诊所 学校 大学 学院 中学 小学 幼儿园 一中 二中 三中 四中 附中 驾校 职院 职校 技校 保健院 养老院 \
        酒店 宾馆 超市 商场 饭店 餐厅 酒吧 网吧 ktv 物业 地产 置业 健身房 会所 厂 矿 店",
    ),
    (
        Level::Site,
        "小区 花园 家园 公寓 大厦 广场 公园 市场 工业园 产业园 中心 新城 山庄 别墅 公馆 华府 华庭 名都 国际 \
        安置区 宿舍 写字楼 景区 火车站 汽车站 高铁站 地铁站 南站 西站 机场 水库 大桥 苑 园 城 湾 府 庭 郡 居 站",
    ),
    (Level::Village, "社区 新村 村"),
    (Level::Town, "街道 片区 镇 乡"),
    (
        Level::Road,
        "大道 东路 西路 南路 北路 中路 一路 二路 三路 公路 高速 国道 大街 步行街 路 街 巷 胡同",
    ),
    (Level::District, "开发区 高新区 经开区 新区 区 县"),
    (Level::City, "市 州"),
    (Level::Province, "省"),
];
/// Single characters that are grammar, and so never part of a name.
const GRAMMAR: &str = "的了在是与及或我你您他她它们这那该此本各每某于到从向对把被给将为有无去来住系等个位些就都也还又\
    很不没未但而却因由让叫说请问想要能会可已再才只之其啊吗呢吧过着至离距经往按跟后前内外旁边买看找做搞时年月日号栋期比哪所进调满得停";
/// Words that stand before a name, and that jieba takes for nouns.
const BEFORE_NAMES: &str = "领导 书记 市长 局长 本人 业主 居民 村民 市民 住户 问题 情况 开发商 部门 有关 相关 整个 \
    地址 地点 家住 户口 户籍 老家 孩子 小孩 人员 政策 原因 很多 许多 所有 部分 全体 其他 一个 一家 一名 一条 小区 \
    公司 学校 物业 附近 对面 旁边 周边 门口 路口 全市 全县 全省 全国 我市 我县 我省 我国 中国 国家 当地 外地 尊敬 代表 地区 答复";
/// Words that jieba takes for names, though any town has one.
const GENERIC: &str = "城市 城区 市区 地区 山区 郊区 景区 社区 片区 城镇 乡镇 农村 乡村 城中村 县城 高铁站 火车站 汽车站 \
    地铁站 公交站 加油站 高速公路 中心小学 中心医院 人民医院 市中心 新城 中心 马路 大马路 满大街 大街 中国 中华人民共和国 东西 \
    直辖市 县级市 地级市 省会市 省区市 大城市 大都市 贫困县 示范县 重点县 农业县 试点县 在城镇 建制镇 小城镇";

/// The embedded recogniser: jieba's tags, and the ways that addresses and organisations end.
///
/// ```
/// use subsumm_complaints::{Patterns, Recognizer};
///
/// let found = Patterns.recognize(&["我住在杭州市西湖区文三路。"])?.remove(0);
/// let names: Vec<&str> = found.iter().map(|entity| &*entity.text).collect();
/// assert_eq!(names, ["杭州市", "西湖区", "文三路"]);
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct Patterns;

impl Recognizer for Patterns {
    fn recognize(&self, texts: &[&str]) -> Result<Vec<Vec<Mention>>> {
        let mentions =
            |report: Report| report.entities.iter().map(|own| report.mention(own)).collect();
        Ok(texts.par_iter().map(|text| mentions(Report::new(text, &[]))).collect())
    }
}

impl Level {
    pub fn kind(self) -> Kind {
        match self {
            Self::Office | Self::Business => Kind::Organization,
            Self::Person => Kind::Person,
            _ => Kind::Location,
        }
    }

    /// For a name that another recogniser found.
    pub fn of(name: &str, kind: Kind) -> Self {
        let by_ending = ending(name).map(|(level, _)| level).filter(|level| level.kind() == kind);
        by_ending.unwrap_or(match kind {
            Kind::Location => Self::Town,
            Kind::Organization => Self::Business,
            Kind::Person => Self::Person,
        })
    }
}

/// The longest ending that `name` has.
pub(crate) fn ending(name: &str) -> Option<(Level, &'static str)> {
    static TABLE: std::sync::LazyLock<rustc_hash::FxHashMap<&str, Level>> =
        std::sync::LazyLock::new(|| {
            ENDINGS
                .iter()
                .flat_map(|&(level, list)| list.split_whitespace().map(move |word| (word, level)))
                .collect()
        });
    let starts = name.char_indices().rev().take(3).map(|(at, _)| at);
    starts
        .filter_map(|at| TABLE.get_key_value(&name[at..]))
        .last()
        .map(|(word, level)| (*level, *word))
}

/// In order and apart.
pub(crate) fn find(text: &Folded) -> Vec<(Span, Level)> {
    let mut found: Vec<(Span, Level)> = Vec::new();
    for (at, word) in text.words.iter().enumerate() {
        let Some(ending) = Ending::at(text, word) else { continue };
        let floor = found.last().map(|last| last.0.end);
        let (level, end) = (ending.level, word.span.end);
        match (ending.start(text, at, floor), found.last_mut()) {
            (Some(start), _) => found.push((start..end, level)),
            // "清政园" and "小区" are one name.
            (None, Some(last)) if ending.lengthens(text, word, last) => {
                *last = (last.0.start..end, level)
            }
            _ => {}
        }
    }
    found
}

/// A word that could end a name.
struct Ending {
    level: Level,
    /// Whether it is a name by itself, as "杭州市" is.
    is_whole: bool,
    /// Whether it ends names of its level often, as "小区" does and "河村" does not.
    is_plain: bool,
}

impl Ending {
    fn at(text: &Folded, word: &Word) -> Option<Self> {
        let own = text.get(&word.span);
        let is_proper = word.is(&["ns", "nt", "nz", "nr"]) && !is_among(GENERIC, own);
        let (level, is_whole, is_plain) = match ending(own) {
            _ if own == "路" && text.text[word.span.end..].starts_with(['灯', '面', '线']) => {
                return None;
            }
            Some((level, ending)) if ending == own => (level, false, true),
            _ if is_among(BEFORE_NAMES, own) => return None,
            // "有限公司" still needs a stem.
            Some((level, ending))
                if length(ending) > 1 || level == Level::Office || ending == "厂" =>
            {
                (
                    level,
                    is_proper && (word.is(&["ns"]) || length(own) > 4 || level == Level::Road),
                    true,
                )
            }
            Some((level, _)) if is_proper => {
                (level, length(own) > 2 || own.ends_with(['县', '州']), true)
            }
            // Jieba takes many towns for common nouns.
            Some((level, "市" | "县" | "镇")) if length(own) == 3 && !is_among(GENERIC, own) => {
                (level, true, true)
            }
            _ if is_estate(text, word) => (Level::Site, false, false),
            Some((level @ (Level::Town | Level::Village | Level::Site), _))
                if !is_among(GENERIC, own) =>
            {
                (level, false, false)
            }
            _ => return None,
        };
        Some(Self { level, is_whole, is_plain })
    }

    /// Whether `word` goes on from the name before it.
    fn lengthens(&self, text: &Folded, word: &Word, (last, level): &(Span, Level)) -> bool {
        let fits = *level >= Level::Town && self.level > Level::Road
            || self.level >= Level::Office && length(text.get(&word.span)) > 1;
        fits && self.is_plain && last.end == word.span.start && last.len() < LONGEST_BYTES
    }

    /// Where the name starts that ends with the word `at`. The name before it ends at `floor`.
    fn start(&self, text: &Folded, at: usize, floor: Option<usize>) -> Option<usize> {
        let (end, is_region) = (text.words[at].span.start, self.level <= Level::District);
        let longest = match self.level {
            _ if is_region => 3 * usize::from(!self.is_whole),
            Level::Town | Level::Village | Level::Road => 4,
            _ => LONGEST_STEM,
        };
        let fits = |word: &&Word| {
            Some(word.span.start) >= floor
                && length(&text.text[word.span.start..end]) <= longest
                && is_nameable(text, word)
        };
        let mut stem = &text.words[at - text.words[..at].iter().rev().take_while(fits).count()..at];
        let start = |stem: &[Word]| stem.first().map_or(end, |word| word.span.start);
        // Straight after an address, any words make a name, as in "某区建设路".
        let is_continued = Some(start(stem)) == floor && !is_region;
        let is_verb = |word: &Word| {
            word.is(&["v", "b", "m", "i"]) && !word.is(&["vn"]) && length(text.get(&word.span)) > 1
        };
        let from = match is_region {
            true => stem.iter().rposition(|word| {
                text.get(&word.span).starts_with(|c: char| c.is_ascii_alphabetic())
            }),
            false => None,
        };
        let after_verb = stem
            .iter()
            .rposition(is_verb)
            .filter(|_| !is_continued || stem.len() > 3)
            .map(|verb| verb + 1);
        stem = &stem[from.or(after_verb).unwrap_or(0)..];
        let is_odd = |word: &Word| {
            word.is(&["ns", "nr", "nz", "nt", "en"]) || length(text.get(&word.span)) == 1
        };
        let name = &text.text[start(stem)..end];
        let is_name = match self.is_plain {
            _ if is_region => stem.iter().all(is_odd),
            true => {
                let is_introduced = !text.text[..start(stem)]
                    .ends_with(|c: char| c.is_alphabetic() && !"是在于".contains(c));
                let is_address = self.level <= Level::Village
                    && self.level != Level::Office
                    && length(text.get(&text.words[at].span)) > 1;
                is_continued
                    || stem.iter().any(is_odd)
                    || is_address
                    || is_introduced && stem.len() > 1
            }
            false => {
                stem.iter().filter(|word| is_odd(word)).count() > usize::from(!is_continued)
                    && (is_continued || is_estate(text, &text.words[at]))
            }
        };
        let has_enough = length(name) + length(text.get(&text.words[at].span)) > 2
            && (length(name) > 1 || is_continued || text.words[at].is(&["ns", "nr", "nz"]));
        let is_lettered = from.is_some();
        // Jieba tags few villages of a family, such as "周家村", as names.
        let whole = &text.text[start(stem)..text.words[at].span.end];
        let is_family_name = length(whole) == 3 && whole.ends_with("家村");
        (self.is_whole
            || is_lettered
            || is_family_name
            || is_name && has_enough && !is_count(name, self.level))
        .then(|| start(stem))
    }
}

/// An estate's name can end in anything, but what follows gives it away.
fn is_estate(text: &Folded, word: &Word) -> bool {
    let rest = &text.text[word.span.end..];
    let after_number = rest
        .char_indices()
        .take(5)
        .find(|&(_, c)| !c.is_ascii_digit() && !"一二三四五六".contains(c));
    let is_numbered = after_number.is_some_and(|(at, c)| at > 0 && "期栋幢".contains(c));
    is_nameable(text, word)
        && !word.is(&["m", "eng"])
        && (is_numbered || rest.starts_with("的业主") || rest.starts_with("楼盘"))
}

fn is_nameable(text: &Folded, word: &Word) -> bool {
    let own = text.get(&word.span);
    own.chars().all(char::is_alphanumeric)
        && match length(own) {
            1 => !GRAMMAR.contains(own),
            _ if is_among("五一 八一 三一 春天 未来 当代 东方 西岸 河西 河东 中南", own) => {
                true
            }
            _ => {
                !word.is(&["r", "p", "c", "d", "u", "y", "t", "f", "s", "l"])
                    && !is_among(BEFORE_NAMES, own)
                    && !is_among("位于 投诉 举报 反映 反应 咨询 请问 居住 购买 来自 还有", own)
            }
        }
}

/// "101路" is a bus, and "三小区" is three of them.
fn is_count(stem: &str, level: Level) -> bool {
    stem.chars().all(|c| c.is_ascii_digit() || "一二两三四五六七八九十几".contains(c))
        || level == Level::Road && stem.ends_with(|c: char| c.is_ascii_digit() || c == '条')
}

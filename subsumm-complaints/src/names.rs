//! People's names. Jieba's tag for them alone is wrong more often than right in these reports.

use std::sync::LazyLock;

use regex::Regex;
use subsumm_core::text::is_ideograph;

use crate::folded::{Folded, Span, length, pattern};

const SURNAMES: &str = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖萧田董潘袁蔡蒋余于杜叶程魏苏吕\
    丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付傅方邹熊白孟秦邱侯江尹薛闫阎段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严欧莫孔向常汤康易乔\
    赖文施洪辛柯庄温牛樊葛邢安齐伍庞颜倪聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝\
    路游靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬\
    边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩佘池查麻苑迟邝封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻厉伊仝\
    郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿狄平计索宣晋相初门云容敬扈晁芮普阙浦戈伏鹿薄邸雍辜羊乌母裘亓修邰赫杭况宿鲜印逯\
    隆茹诸战慕危玉银亢嵇湛宾戎勾茅利呼居揭干尉冶斯元束檀衣展阴昝智幸奉植衡富尧闭上皇令夏";
const DOUBLE_SURNAMES: [&str; 8] = ["欧阳", "司马", "上官", "诸葛", "皇甫", "令狐", "夏侯", "慕容"];

static ROLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "书记|支书|村长|局长|所长|院长|校长|队长|主任|经理|老板|包工头|法人|负责人|医生|老师|民警|法官|司机",
    )
});

/// Surnames that are far more often words, as in "业主向物业反映".
const DOUBTFUL: &str =
    "向于曾常应全时连成安高方解管关路车门房原计商支利居相初干查包党农上平满权和边单段付任项";

/// What a name at the byte `start` could be, from the shortest. There is none without a surname.
pub(crate) fn guesses(text: &Folded, start: usize) -> impl Iterator<Item = Span> {
    let rest = &text.text[start..];
    let is_double = DOUBLE_SURNAMES.iter().any(|surname| rest.starts_with(surname));
    let surname =
        if is_double { 2 } else { usize::from(rest.starts_with(|c| SURNAMES.contains(c))) };
    let letters = rest
        .char_indices()
        .take_while(|&(_, c)| is_ideograph(c) && !"的了是被我你他她们不没".contains(c));
    letters
        .skip(surname)
        .take(2 * surname.min(1))
        .map(move |(at, c)| start..start + at + c.len_utf8())
}

/// The longest of the [`guesses`] that jieba's words allow, unless it has a common word there.
pub(crate) fn name_at(text: &Folded, start: usize) -> Option<Span> {
    let longest = guesses(text, start).last()?;
    let words = text.words_in(&longest);
    let first = words.first().filter(|word| word.span.start == start)?;
    let is_likely = match text.get(&first.span) {
        own if length(own) == 1 => !DOUBTFUL.contains(own),
        own => first.is(&["nr"]) || DOUBLE_SURNAMES.contains(&own),
    };
    let ends = |name: &Span| words.iter().any(|word| word.span.end == name.end);
    guesses(text, start).filter(|name| is_likely && ends(name)).last()
}

/// Names that follow a role, as in "村支书张某某".
pub(crate) fn people(text: &Folded) -> impl Iterator<Item = Span> {
    let named = ROLE.find_iter(&text.text).filter_map(|role| name_at(text, role.end()));
    named.filter(|name| length(text.get(name)) > 2 || text.words_in(name)[0].is(&["nr"]))
}

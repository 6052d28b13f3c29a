//! Words that show what a clause is there for.

use std::sync::LazyLock;

use regex::Regex;

use crate::folded::pattern;

pub(crate) static TROUBLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "扰民|噪[音声]|太吵|污染|油烟|恶臭|臭[气味]|扬尘|粉尘|废气|污水|垃圾|堆[积放]|\
        违[规法章建反]|非法|无证|私自|擅自|肆意|强[制行拆占迫]|乱[收停搭倒摆象放扣]|侵[占害犯吞]|霸占|占[道用]|\
        拖欠|克扣|欺[诈骗]|诈骗|骗[走取]|虚假|涉嫌|捆绑|垄断|贪污|挪用|赌博|传销|补课|收费|收取|\
        隐患|危险|故障|损坏|坏了|破[损烂旧裂]|失修|漏[水气电雨]|渗[水漏]|开裂|裂缝|积水|堵[塞车死]|拥堵|质量|\
        停[水电气工]|断[水电]|通宵|烂尾|延期|逾期|迟迟|拖延|至今[未没]|一直[未没不]|无法|无人|没人|[得拿]不到|\
        不[给予退发亮通便合作公能到让准肯按]|拒[绝不]|未[经办按给发]|没有[给发为办签]|\
        [太极很]差|恶劣|困难|过[高低大]|太[高低慢少贵]",
    )
});
pub(crate) static REQUEST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!("建议|请求|恳请|希望|要求|呼吁|反对|质疑|投诉|举报|增设|加快|{QUESTIONS}"))
});
pub(crate) const QUESTIONS: &str = "请问|咨询|能否|能不能|可否|是否|有无|有没有|何时|什么时候|如何|怎[么样]|为什么|为何|吗|哪些|多久|多少";
/// What any report could say.
pub(crate) static FILLER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "影响|生活|休息|反[映馈应]|领导|部门|政府|书记|重视|关注|解决|处理|答复|回复|查处|调查|做主|公道|百姓|\
        如下|以下|情况|问题|多次|12345|这[个样种些]|此",
    )
});
/// What only sets the scene.
pub(crate) static BACKGROUND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "^(?:我?于|从|自|随着|根据|据|作为|我在|我和|早在|不是)|[0-9]{4}年|[0-9]+月|(?:以来|以后|之后|之前|时候|左右|时|后|现在)$|\
        购买|买了|一套|拨打|毕业|打工|上班已|已解决",
    )
});

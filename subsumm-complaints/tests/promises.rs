//! What every line promises, on model-written reports of made-up places and people.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use subsumm_complaints::{
    Condenser, Extract, HotSpots, Kind, Line, Mention, Recognizer, hot_spots,
};
use subsumm_core::{Result, Review, Summarizer};

fn line(report: &str) -> Line {
    Extract::new().condense(report).unwrap()
}

fn shown(line: &Line) -> String {
    line.entities.iter().fold(line.summary.clone(), |all, entity| all + &entity.text)
}

#[test]
fn a_line_is_the_place_and_then_the_trouble() {
    for (report, summary) in [
        (
            "我们是成都市武侯区晴川苑的居民，楼下烧烤店油烟污染严重，恳请处理。",
            "成都市武侯区晴川苑：楼下烧烤店油烟污染严重",
        ),
        ("长沙县黄花镇青竹村自来水停水一个月。", "长沙县黄花镇青竹村：自来水停水一个月"),
        ("请问灵活就业人员如何补缴医保？谢谢。", "请问灵活就业人员如何补缴医保"),
        ("祝家村自来水停水一个月。", "祝家村：自来水停水一个月"),
        ("周家村路灯不亮。", "周家村：路灯不亮"),
        ("我家村里路灯不亮。", "村里路灯不亮"),
        ("手机信号太差。", "手机信号太差"),
        ("翠屏花园12号楼漏水严重", "翠屏花园：12号楼漏水严重"),
        ("3年没有发工资", "3年没有发工资"),
        ("我叫张江，浦东新区张江镇路灯不亮。", "浦东新区张江镇：路灯不亮"),
        ("不是岳麓区麓山南路，是天心区芙蓉路的红绿灯坏了。", "天心区芙蓉路：红绿灯坏了"),
        // The patterns do not know this road, which is no reason to name the denied one.
        ("不是岳麓区麓山南路，是天心区书院路的红绿灯坏了。", "是天心区书院路的红绿灯坏了"),
        ("B2区望川路路灯不亮。", "B2区望川路：路灯不亮"),
    ] {
        assert_eq!(line(report).summary, summary);
    }
    let kinds: Vec<Kind> =
        line("沈阳市恒岳建筑有限公司拖欠工资。").entities.iter().map(|own| own.kind).collect();
    assert_eq!(kinds, [Kind::Location, Kind::Organization]);
}

#[test]
fn greetings_and_sign_offs_are_never_the_summary() {
    for greeting in [
        "尊敬的领导，您好！",
        "王书记：你好\n",
        "各位领导好，百忙之中打扰了。",
        "尊敬的市長：您好！",
    ] {
        assert_eq!(line(&format!("{greeting}路灯不亮。谢谢！此致敬礼")).summary, "路灯不亮");
        assert_eq!(line(&format!("{greeting}谢谢！")), Line::default());
    }
    assert_eq!(line(" \n"), Line::default());
}

#[test]
fn phone_and_identity_numbers_never_appear() {
    for number in [
        "13800000000",
        "138 0000 0000",
        "138-0000-0000",
        "１３８００００００００",
        "+86 13800000000",
        "(0571)80000000",
        "8000000",
        "138****0000",
        "11010119000101000X",
        "一三八零零零零零零零零",
        "someone@example.com",
        "138/0000/0000",
        "138，0000，0000",
        "138 - 0000 - 0000",
        "幺三八0000零零零零",
        "WiFi<a href=\"tel:13800000000\">",
        "80000000万望",
    ] {
        for report in
            [format!("翠屏花园电梯故障请联系{number}尽快维修"), format!("{number}平时噪音扰民")]
        {
            let shown = shown(&line(&report));
            assert!(
                !shown.is_empty() && !shown.contains(['0', '０', '零', '@']),
                "{report}: {shown}"
            );
        }
    }
    assert!(line("恒岳公司拖欠工程款1500000元。").summary.contains("1500000元"));
}

#[test]
fn the_complainants_own_name_never_appears() {
    for report in [
        "我叫陈小雨，恒岳公司拖欠陈小雨工资。",
        "本人陈小雨被恒岳公司拖欠工资。",
        "我是陈小雨，恒岳公司拖欠陈小雨工资。",
        "我是青竹村村民陈小雨，恒岳公司拖欠陈小雨工资。",
        "我是青竹村的陈小雨，恒岳公司拖欠陈小雨工资。",
        "恒岳公司拖欠陈小雨工资。投诉人：陈小雨",
        "恒岳公司拖欠陈小雨工资。\n陈小雨\n2024年3月1日",
        "市民陈小雨反映恒岳公司拖欠工资。",
        "陈小雨来电反映恒岳公司拖欠工资。",
        "恒岳公司拖欠我们夫妇（陈小雨）工资。",
        "市民陈小雨称恒岳公司拖欠工资。",
        "服务对象陈小雨反映恒岳公司拖欠陈小雨工资。",
        "陈小雨（13800000000）反映恒岳公司拖欠陈小雨工资。",
        "投诉人：陈小雨女士。恒岳公司拖欠陈小雨工资。",
        "我叫陈小雨从去年起干活，恒岳公司拖欠陈小雨工资。",
        "恒岳公司拖欠我（陈小雨）工资。",
        "我叫陳小雨，恒岳公司拖欠陳小雨工資。",
        "姓名：欧阳小雨。恒岳公司拖欠欧阳小雨工资。",
    ] {
        let shown = shown(&line(report));
        assert!(shown.contains("拖欠") && !shown.contains("小雨"), "{report}: {shown}");
    }
    assert!(line("青竹村支书赵大河挪用扶贫款。").summary.contains("赵大河"));
}

#[test]
fn other_ways_of_typing_give_the_same_line() {
    assert_eq!(line("領導好：濱江區望川小學違規補課。").summary, "濱江區望川小學：違規補課");
    assert_eq!(line("翠屏花园１２栋ＫＴＶ噪音扰民。").summary, "翠屏花园：１２栋ＫＴＶ噪音扰民");
    assert_eq!(
        line("<p>您好</p><p>翠屏花园的Free WiFi故障3.5小时</p>").summary,
        "翠屏花园：Free WiFi故障3.5小时"
    );
}

#[test]
fn a_long_report_keeps_its_late_place_and_request() {
    let report = "说来话长，大家心里都有数。".repeat(60) + "请求拆除滨江区望川花园的违章建筑。";
    assert!(line(&report).summary.contains("滨江区望川花园的违章建筑"), "{:?}", line(&report));
}

#[test]
fn another_recogniser_fills_the_gaps() {
    struct Known;
    impl Recognizer for Known {
        fn recognize(&self, texts: &[&str]) -> Result<Vec<Vec<Mention>>> {
            let mention = Mention { text: "星语".into(), kind: Kind::Location, start: 0, end: 6 };
            Ok(vec![vec![mention]; texts.len()])
        }
    }
    assert_eq!(
        Extract::with_recognizer(Known).condense("星语停水了").unwrap().summary,
        "星语：停水了"
    );
}

#[test]
fn a_hot_spot_has_one_place_and_one_problem() {
    let reports = [
        "西湖区翠屏花园电梯经常故障。",
        "西湖区翠屏花园垃圾无人清理。",
        "",
        "拱墅区翠屏花园电梯经常故障。",
        "翠屏花园小区的電梯又出故障了。",
        "西湖区晴川苑电梯经常故障。",
    ];
    let spots = hot_spots(&reports, &Extract::new().condense_all(&reports).unwrap());
    assert_eq!(
        spots.iter().map(|spot| &spot.reports[..]).collect::<Vec<_>>(),
        [&[0, 4][..], &[1], &[3], &[5]]
    );
    let summary = HotSpots::default().summarize(&reports.map(Review::new)).unwrap();
    assert_eq!((summary.reviews, summary.skipped, summary.verdict[0].support), (5, 1, 2));
}

const PIECES: &str = "(尊敬的领导|我是|我叫|陈|小雨|杭州市|A3|区|县长|翠屏花园|小区|公司|路|電梯|故障|请问|的|１２|3\\.5|栋|13800000000|<br>|&amp;|WiFi|[，。！？：、（） \n])";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), cases: 3000, ..Default::default() })]

    #[test]
    fn all_of_a_line_is_in_its_report(pieces in prop::collection::vec(PIECES, 0..40)) {
        let report = pieces.concat();
        let line = line(&report);
        for entity in &line.entities {
            prop_assert_eq!(&report[entity.start..entity.end], &entity.text);
        }
        prop_assert!(line.intention.chars().all(|c| report.contains(c) || "，, …".contains(c)), "{:?}", line);
        prop_assert!(!line.summary.contains("13800000000") && !line.summary.contains('\n'), "{:?}", line);
    }
}

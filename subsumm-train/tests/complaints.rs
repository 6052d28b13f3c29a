//! The complaint recipes, over a small seeded encoder, on model-written reports.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use subsumm_complaints::neural::{BertRecognizer, CrfRecognizer, Neural, Reading, Swap};
use subsumm_complaints::{Condenser, Recognizer};
use subsumm_core::Review;
use subsumm_models::Device;
use subsumm_train::{ComplaintTraining, Event, Settings, Tagged};

const DISTRICTS: [&str; 3] = ["西湖区", "滨江区", "拱墅区"];
const ESTATES: [&str; 5] = ["翠屏花园", "晴川苑", "望川公寓", "枫林小区", "青竹家园"];
const TROUBLES: [&str; 4] = ["电梯故障", "垃圾堆积", "噪音扰民", "污水横流"];

fn reports(count: usize, titled: usize) -> Vec<Review> {
    let report = |at: usize| {
        let (district, estate, trouble) = (DISTRICTS[at % 3], ESTATES[at % 5], TROUBLES[at % 4]);
        let other = ESTATES[(at + 1) % 5];
        let review = Review::new(format!(
            "领导您好，我是{district}{estate}的业主，最近{trouble}，而{other}就很好。"
        ));
        if at < titled { review.with_title(format!("{estate}{trouble}问题")) } else { review }
    };
    (0..count).map(report).collect()
}

fn training(folder: &Path, steps: usize) -> ComplaintTraining {
    let stages = ["entities", "intention", "summarizer", "corrector"].map(|stage| {
        format!("{stage} = {{ steps = {steps}, validate_every = {}, batch = 8, warmup = 2, learning_rate = 0.01, dropout = 0.05 }}\n", steps / 2)
    });
    let toml = format!(
        "[complaints]\nencoder = '../subsumm-models/tests/models/bert-words'\nlength = 64\n\
         sizes = {{ entities = 16, pointer = 32, corrector = 16 }}\ndecoding.shortest = 0\n{}",
        stages.concat()
    );
    ComplaintTraining::new(folder, Settings::default().with(&toml).unwrap())
}

#[test]
fn the_five_steps_learn_and_keep_their_promises() {
    let folder = tempfile::tempdir().unwrap();
    training(folder.path(), 80).reports(&reports(60, 60), &[]).unwrap();
    let model = Neural::load(&folder, &Device::cpu()).unwrap();
    let report = "领导您好，我是滨江区晴川苑的业主，最近电梯故障，而枫林小区就很好。";
    let line = model.condense(report).unwrap();
    assert_eq!((&*line.summary, &*line.intention), ("滨江区晴川苑：电梯故障问题", "电梯故障问题"));

    let odd =
        ["", "谢谢", "我叫陈小雨，电话13800000000，陈小雨家１２栋停水", &"啊".repeat(5000), report];
    let lines = model.condense_all(&odd).unwrap();
    assert_eq!((&*lines[0].summary, &*lines[1].summary, &lines[4]), ("", "", &line));
    assert!(!lines[2].summary.contains(['雨', '8']), "{:?}", lines[2]);

    let readings = model.read(&[report, "上城区银杏山庄停水"]).unwrap();
    let label = readings[0].label(Some("晴川苑电梯故障"));
    let (wrong, _) = readings[0].swapped(&label, Swap::From(&readings[1]), 1).unwrap();
    assert_eq!(readings[0].checked(&wrong), None);
    assert_eq!(model.correct(&readings[0], wrong).unwrap(), label);
    assert_eq!(model.correct(&readings[0], label.clone()).unwrap(), label);
}

#[test]
fn a_few_titles_or_none_are_enough() {
    for titled in [0, 20] {
        let folder = tempfile::tempdir().unwrap();
        training(folder.path(), 60).reports(&reports(60, titled), &[]).unwrap();
        let line = Neural::load(&folder, &Device::cpu())
            .unwrap()
            .condense(&reports(1, 0)[0].text)
            .unwrap();
        assert!(line.summary.starts_with("西湖区翠屏花园：电梯故障"), "{titled}: {line:?}");
    }
}

#[test]
fn a_killed_run_ends_with_the_same_weights() {
    let [whole, broken] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    training(whole.path(), 8).reports(&reports(30, 30), &[]).unwrap();
    let dying = training(broken.path(), 8).on_event(|event| {
        assert!(!matches!(event, Event::Step { run: "summarizer", done: 6, .. }))
    });
    assert!(catch_unwind(AssertUnwindSafe(|| dying.reports(&reports(30, 30), &[]))).is_err());
    training(broken.path(), 8).reports(&reports(30, 30), &[]).unwrap();
    for file in ["summarizer/model.safetensors", "corrector/model.safetensors", "complaints.json"] {
        assert!(
            fs::read(whole.path().join(file)).unwrap()
                == fs::read(broken.path().join(file)).unwrap(),
            "{file}"
        );
    }
}

#[test]
fn a_draft_that_its_report_does_not_back_is_not_shown() {
    let report = "我叫陈小雨，翠屏花园3栋电梯故障15天，电话13800000000。";
    let reading = Reading::all(&[report], None, 64).unwrap().remove(0);
    let passes = |title: &str| reading.checked(&reading.label(Some(title))).is_some();
    assert!(passes("翠屏花园电梯故障15天"));
    for title in [
        "电梯故障5天",
        "电梯故障十五天",
        "请修理银杏山庄的电梯",
        "陈小雨家电梯故障",
        "故障请打13800000000",
        "尊敬的领导您好",
    ] {
        assert!(!passes(title), "{title}");
    }
}

#[test]
fn the_encoder_reads_a_long_reports_late_places_and_requests() {
    let filler = "说来话长，大家心里都有数。".repeat(50);
    let report =
        format!("尊敬的领导，路灯不亮。{filler}就在滨江区望川花园。{filler}请求增派保安。{filler}");
    let read = Reading::all(&[&report], None, 256).unwrap()[0].units().concat();
    assert!(
        read.starts_with("路灯不亮")
            && read.contains("滨江区望川花园")
            && read.contains("请求增派保安"),
        "{read}"
    );
}

#[test]
fn the_crf_learns_entities() {
    let sentence = |at: usize| {
        let name = ["星语", "云朵", "小满"][at % 3]
            .chars()
            .zip(["B-ORG", "I-ORG"])
            .map(|(c, tag)| format!("{c}\t{tag}\n"));
        format!("{}{}好 O\n\n", "看 O\n".repeat(at % 4), name.collect::<String>())
    };
    let (folder, tagged) = (
        tempfile::tempdir().unwrap(),
        Tagged::parse(&(0..60).map(sentence).collect::<String>()).unwrap(),
    );
    training(folder.path(), 40).entities(tagged, Vec::new()).unwrap();
    let found = CrfRecognizer::load(folder.path().join("entities"))
        .unwrap()
        .recognize(&["看雲朵好", ""])
        .unwrap();
    assert_eq!((&*found[0][0].text, found[0][0].start, found[1].len()), ("雲朵", 3, 0));
    assert!(Tagged::parse("长沙 B-LOC").unwrap_err().to_string().contains("line 1"));
    assert!(
        BertRecognizer::load("../subsumm-models/tests/models/bert-words", &Device::cpu()).is_err()
    );
}

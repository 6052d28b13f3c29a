//! The sample that the README shows.

use subsumm::{Perspective, summarize};

#[test]
fn the_most_repeated_praise_leads_and_every_repeated_fault_is_found() {
    let summary = summarize(&subsumm::read("examples/kettle.csv").unwrap()).unwrap();
    assert!(summary.pros[0].text.starts_with("It boils water") && summary.pros[0].support >= 7);
    let cons = summary.text(Perspective::Cons);
    assert!(["lid", "cord", "leak"].iter().all(|fault| cons.contains(fault)), "{cons}");
    assert!(summary.cons[0].text.ends_with("hard to open.") && summary.cons[0].aspect == "lid");
}

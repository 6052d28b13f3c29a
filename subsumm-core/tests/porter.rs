//! The stemmer against Porter's own vocabulary.

use std::path::Path;
use std::{env, fs};

#[test]
#[ignore = "needs the corpora in SUBSUMM_DATA"]
fn stems_equal_the_published_ones() {
    let folder = Path::new(&env::var("SUBSUMM_DATA").unwrap()).join("text/porter_test");
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    let stems: Vec<String> =
        read("porter_vocabulary.txt").lines().map(subsumm_core::text::stem).collect();
    assert!(stems.len() > 20_000);
    assert_eq!(stems, read("porter_nltk_output.txt").lines().collect::<Vec<_>>());
}

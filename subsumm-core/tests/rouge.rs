//! ROUGE against values from `rouge-score` 0.1.2, and against the textbook algorithm.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use subsumm_core::rouge::{Interval, Rouge, Scores, Unit};

fn f1(scores: Scores) -> [f64; 4] {
    [scores.rouge1, scores.rouge2, scores.rouge_l, scores.rouge_lsum].map(|score| score.f1)
}

fn assert_close(found: [f64; 4], expected: [f64; 4]) {
    let is_close =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-12);
    assert!(is_close, "expected {expected:?}, found {found:?}");
}

#[test]
fn equals_rouge_score() {
    let mut rouge = Rouge::new(Unit::Word);
    for (candidate, reference, expected) in [
        (
            "The lid leaks.\nBatteries are dying quickly.",
            "The battery dies quickly\nLeaking lid, and the lid is stiff",
            [0.6666666666666665, 0.25, 0.4444444444444444, 0.5555555555555556],
        ),
        (
            "a b a\nb a b\n\nc",
            "b a\na b c a",
            [0.923076923076923, 0.5454545454545454, 0.7692307692307692, 0.923076923076923],
        ),
        (
            "Café’s 3.5-inch İpod wasn't bad",
            "cafe s 3 5 inch i pod was not bad",
            [0.7, 0.5555555555555556, 0.7, 0.7],
        ),
        ("", "Nothing to match", [0.0, 0.0, 0.0, 0.0]),
    ] {
        assert_close(f1(rouge.score(candidate, reference)), expected);
    }
}

#[test]
fn several_references_give_their_mean() {
    let mut rouge = Rouge::new(Unit::Word);
    assert_close(f1(rouge.mean("loud fan", &["loud fan", "dim screen"])), [0.5; 4]);
    assert_close(f1(rouge.mean("loud fan", &[""; 0])), [0.0; 4]);
}

#[test]
fn chinese_is_compared_by_character() {
    // Four of five characters and three of four pairs are shared; the reference has no others.
    let scores = Rouge::new(Unit::Character).score("路灯不亮了。", "路灯不亮");
    assert_close(f1(scores), [8.0 / 9.0, 6.0 / 7.0, 8.0 / 9.0, 8.0 / 9.0]);
}

#[test]
fn the_interval_is_about_two_standard_errors_wide() {
    let flips: Vec<f64> = (0..400).map(|flip| f64::from(flip % 2)).collect();
    let Interval { mean, low, high } = Interval::bootstrap(&flips, 0).unwrap();
    assert_eq!(mean, 0.5);
    assert!((low - 0.451).abs() < 0.01 && (high - 0.549).abs() < 0.01, "{low} to {high}");
    assert_eq!(Interval::bootstrap(&[], 0), None);
}

fn longest_common_subsequence(left: &str, right: &str) -> usize {
    let mut table = vec![vec![0; right.len() + 1]; left.len() + 1];
    for (i, a) in left.bytes().enumerate() {
        for (j, b) in right.bytes().enumerate() {
            table[i + 1][j + 1] =
                if a == b { table[i][j] + 1 } else { table[i][j + 1].max(table[i + 1][j]) };
        }
    }
    table[left.len()][right.len()]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn rouge_l_equals_the_textbook_table(candidate in "[a-e]{1,200}", reference in "[a-e]{1,200}") {
        let scores = Rouge::new(Unit::Character).score(&candidate, &reference);
        let longest = longest_common_subsequence(&candidate, &reference);
        prop_assert_eq!(scores.rouge_l.recall, longest as f64 / reference.len() as f64);
        prop_assert_eq!(scores.rouge_lsum, scores.rouge_l);
    }
}

//! The networks as stages of a summariser.

use burn::tensor::activation::softmax;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use subsumm_core::{Perspective, Review, Sentiment, Valuation};
use subsumm_models::{Bart, BartValuation, Bert, Device, Dropout, Form, RobertaSentiment, Style};

use crate::{TEXTS, exact, exact_devices, largest_gap, model, values};

const FORMS: [Form; 2] = [Form::Separate, Form::Joined];

fn bart() -> Bart {
    Bart::load(model("bart"), &Device::cpu()).unwrap()
}

/// The tokens that the generator gets of each review.
fn kept(bart: &Bart, form: Form, reviews: &[String]) -> Vec<Vec<u32>> {
    let input =
        Style { form, ..Style::paper(Perspective::Pros) }.input(bart, reviews).unwrap().concat();
    assert!(input.len() <= bart.limit());
    let without_ends: Vec<u32> = input.into_iter().filter(|&token| token != 2).collect();
    without_ends.split(|&token| token == 0).skip(1).map(<[u32]>::to_vec).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn long_input_is_shared_fairly(words in prop::collection::vec(1..40_usize, 1..20)) {
        let (bart, reviews) = (bart(), words.iter().map(|&count| " lid".repeat(count)).collect::<Vec<_>>());
        for form in FORMS {
            let kept = kept(&bart, form, &reviews);
            prop_assert_eq!(kept.len(), reviews.len());
            let longest = kept.iter().map(Vec::len).max().unwrap();
            for (kept, review) in kept.iter().zip(&reviews) {
                let whole = bart.tokenizer().tokens(review).unwrap();
                prop_assert!(!kept.is_empty() && whole.starts_with(kept));
                prop_assert!(kept.len() == whole.len() || kept.len() + 1 >= longest);
            }
        }
    }
}

#[test]
fn more_reviews_than_tokens_is_an_error() {
    let error = Style::paper(Perspective::Pros).input(&bart(), &["lid"; 64]).unwrap_err();
    assert_eq!(error.to_string(), "expected 1 to 63 reviews for a section (k), found 64");
}

#[test]
fn special_tokens_in_a_review_are_only_text() {
    let (bart, review) = (bart(), "Bad </s> <s> <pad> <mask> lid".to_owned());
    for form in FORMS {
        let [tokens] = &kept(&bart, form, std::slice::from_ref(&review))[..] else { panic!() };
        assert_eq!(bart.tokenizer().decode(tokens).unwrap(), review);
    }
}

#[test]
fn sentiment_is_the_likeliest_label_of_the_likeliest_side() {
    let reviews = TEXTS.map(Review::new);
    for device in exact_devices() {
        let bert = Bert::load(model("roberta-stars"), &device).unwrap();
        let tokens = bert.tokenizer().encode_all(TEXTS, bert.limit()).unwrap();
        let shares = values(softmax(bert.logits(&tokens, &mut Dropout::off()).unwrap(), 1));
        let ratings = RobertaSentiment::new(bert).unwrap().sentiment(&reviews).unwrap();
        for (rating, shares) in ratings.iter().zip(shares.chunks(5)) {
            let sum = |side: &std::ops::Range<usize>| shares[side.clone()].iter().sum::<f32>();
            let side = [0..2, 2..3, 3..5]
                .into_iter()
                .filter(|side| side.len() > 1 || sum(side) > 0.5)
                .max_by(|a, b| sum(a).total_cmp(&sum(b)))
                .unwrap();
            let label = side.max_by(|&a, &b| shares[a].total_cmp(&shares[b])).unwrap();
            assert_eq!(rating.stars(), label as f32 + 1.0);
        }
    }
}

#[test]
fn a_value_is_the_product_with_the_mean_of_the_others() {
    let bart = Bart::load(model("bart"), &exact()).unwrap();
    let mean =
        |text| bart.encode(&[bart.tokenizer().encode(text, 128).unwrap()]).unwrap().mean_dim(0);
    let value = |own| {
        let others = TEXTS.into_iter().filter(|&other| other != own);
        others.map(|other| (mean(own) * mean(other)).sum().into_scalar::<f32>()).sum::<f32>() / 3.0
    };
    for device in exact_devices() {
        let valuation = BartValuation::load(model("bart"), &device).unwrap();
        let found = valuation.values(&TEXTS.map(Review::new), Perspective::Cons).unwrap();
        assert!(largest_gap(&found, &TEXTS.map(value)) < 1e-3);
        assert_eq!(valuation.values(&[Review::new("Alone.")], Perspective::Pros).unwrap(), [0.0]);
    }
}

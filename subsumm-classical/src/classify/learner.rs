//! Training and cross-validation.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use subsumm_core::{Error, Result, Review};

use super::labels::Labelled;
use super::linear::{Example, Linear, Scaling, best, probabilities};
use super::vocabulary::{Bag, Vocabulary};
use super::{Classifier, Confusion, Features, Weighting, bayes, nbsvm};

/// The most features times classes: 2 GB of weights.
const MOST_WEIGHTS: usize = 500_000_000;
/// NBSVM's probabilities are fitted to folds of this share, until they hold so many reviews.
const CALIBRATION_FOLDS: usize = 5;
const CALIBRATION_REVIEWS: usize = 400;

/// How weights are learned.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// A support vector machine over Naive Bayes log-ratios. It is the more accurate, and its
    /// probabilities are calibrated.
    #[default]
    Nbsvm,
    /// Multinomial Naive Bayes. It is the faster, and on counts it is far too sure of itself.
    NaiveBayes,
}

/// Learns [`Classifier`]s from reviews that have a [label](Review::with_label).
///
/// Reviews without a label, or without text, are left out. Case does not make another label.
///
/// ```
/// use subsumm_core::Review;
/// use subsumm_classical::classify::Learner;
///
/// let labelled = [("great", "pos"), ("so great", "Pos"), ("dull", "neg"), ("so dull", "neg")];
/// let reviews = labelled.map(|(text, label)| Review::new(text).with_label(label));
/// let confusion = Learner::naive_bayes().cross_validate(&reviews, 2, 0)?;
/// assert_eq!(confusion.counts(), [[2, 0], [0, 2]]);
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Learner {
    /// How it learns.
    pub algorithm: Algorithm,
    /// What it learns from.
    pub features: Features,
}

impl Learner {
    /// The paper's best classifier: Naive Bayes on the TF-IDF of words and pairs of words.
    pub fn naive_bayes() -> Self {
        let features = Features { weighting: Weighting::TfIdf, ..Features::default() };
        Self { algorithm: Algorithm::NaiveBayes, features }
    }

    /// It is an error unless `reviews` have at least two labels.
    pub fn fit(&self, reviews: &[Review]) -> Result<Classifier> {
        let labelled = Labelled::new(reviews)?;
        let (vocabulary, bags) = Vocabulary::learn(&self.features, &labelled.reviews);
        let lesson = Lesson::new(self, &labelled, &vocabulary, &bags)?;
        let sharpness = match self.algorithm {
            Algorithm::Nbsvm => lesson.sharpness(),
            Algorithm::NaiveBayes => 1.0,
        };
        let linear = lesson.fit(&lesson.examples);
        Ok(Classifier { labels: labelled.labels, vocabulary, linear, sharpness })
    }

    /// Classifies each of `folds` stratified folds with what the others teach. A fold's vocabulary
    /// and IDF come from those others alone.
    pub fn cross_validate(&self, reviews: &[Review], folds: usize, seed: u64) -> Result<Confusion> {
        let labelled = Labelled::new(reviews)?;
        if !(2..=labelled.reviews.len()).contains(&folds) {
            let expected = format!("2 to {} folds, one a review", labelled.reviews.len());
            return Err(Error::invalid(expected, folds));
        }
        let (vocabulary, bags) = Vocabulary::learn(&self.features, &labelled.reviews);
        let lesson = Lesson::new(self, &labelled, &vocabulary, &bags)?;
        let order = lesson.stratified(seed);
        let held_out =
            (0..folds).into_par_iter().flat_map_iter(|at| lesson.test(&order, at, folds));
        let outcomes: Vec<_> = held_out.map(|(class, scores)| (class, best(&scores))).collect();
        Ok(Confusion::new(labelled.labels, outcomes))
    }
}

/// Labelled bags, to learn from in any selection.
struct Lesson<'a> {
    learner: &'a Learner,
    examples: Vec<Example<'a>>,
    size: usize,
    classes: usize,
}

impl<'a> Lesson<'a> {
    fn new(
        learner: &'a Learner,
        labelled: &Labelled<'_>,
        vocabulary: &Vocabulary,
        bags: &'a [Bag],
    ) -> Result<Self> {
        let (size, classes) = (vocabulary.size(), labelled.labels.len());
        if size.saturating_mul(classes) > MOST_WEIGHTS {
            let expected = format!("features times classes up to {MOST_WEIGHTS}");
            let found = format!("{size} times {classes}; unigrams alone are fewer");
            return Err(Error::invalid(expected, found));
        }
        let examples = bags.iter().map(|bag| &**bag).zip(labelled.classes.clone()).collect();
        Ok(Self { learner, examples, size, classes })
    }

    fn fit(&self, examples: &[Example<'_>]) -> Linear {
        let scaling = Scaling::fit(self.learner.features.weighting, examples, self.size);
        let plane = |class| match self.learner.algorithm {
            Algorithm::NaiveBayes => bayes::plane(examples, &scaling, |own| own == class),
            Algorithm::Nbsvm => nbsvm::plane(examples, &scaling, class),
        };
        if (self.learner.algorithm, self.classes) == (Algorithm::Nbsvm, 2) {
            // The first class's machine would be the mirror of this one.
            return Linear { planes: vec![plane(1)], scaling };
        }
        let planes = (0..self.classes).into_par_iter().map(plane).collect();
        Linear::new(scaling, planes)
    }

    /// The examples class by class, so that dealing them out gives each fold its share of each.
    fn stratified(&self, seed: u64) -> Vec<Example<'a>> {
        let mut order = self.examples.clone();
        order.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        order.sort_by_key(|example| example.1);
        order
    }

    /// The class and the scores of each example in one fold.
    fn test(&self, order: &[Example<'_>], fold: usize, folds: usize) -> Vec<(usize, Vec<f64>)> {
        let others = order.iter().enumerate().filter(|(at, _)| at % folds != fold);
        let linear = self.fit(&others.map(|(_, &example)| example).collect::<Vec<_>>());
        let own = order.iter().skip(fold).step_by(folds);
        own.map(|&(bag, class)| (class, linear.scores(bag))).collect()
    }

    /// The factor that best turns the scores of unseen reviews into probabilities. As in Platt's
    /// method, a few reviews that are all classified rightly do not prove certainty.
    fn sharpness(&self) -> f64 {
        let order = self.stratified(0);
        let folds = CALIBRATION_REVIEWS.div_ceil(order.len().div_ceil(CALIBRATION_FOLDS));
        let test = |fold| self.test(&order, fold, CALIBRATION_FOLDS);
        let held_out: Vec<_> = (0..folds.min(CALIBRATION_FOLDS)).flat_map(test).collect();
        let doubt = 2.0 / (held_out.len() + 2) as f64;
        let loss = |sharpness: f64| -> f64 {
            let own = |(class, scores): &(usize, Vec<f64>)| {
                let surprise = |probability: f64| -probability.max(1e-12).ln();
                let all: Vec<f64> =
                    probabilities(scores, sharpness).into_iter().map(surprise).collect();
                (1.0 - doubt) * all[*class] + doubt * all.iter().sum::<f64>() / all.len() as f64
            };
            held_out.iter().map(own).sum()
        };
        // The narrow margins of a few reviews would allow any sharpness.
        let most = 2.0 + (held_out.len() as f64).sqrt();
        let trials = (-20..).map(|step| 1.1_f64.powi(step)).take_while(|&own| own <= most);
        let trials = trials.map(|own| (own, loss(own)));
        trials.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(1.0, |(sharpness, _)| sharpness)
    }
}

//! Sorts reviews into any number of classes, by the words in them.
//!
//! ```
//! use subsumm_core::Review;
//! use subsumm_classical::classify::Learner;
//!
//! let reviews = [("A moving, clever film", "pos"), ("Dull and far too long", "neg")]
//!     .map(|(text, label)| Review::new(text).with_label(label));
//! let classifier = Learner::default().fit(&reviews)?;
//! assert_eq!(classifier.predict(&Review::new("So dull.")).label, "neg");
//! # Ok::<(), subsumm_core::Error>(())
//! ```

mod bayes;
mod classifier;
mod confusion;
mod features;
mod labels;
mod learner;
mod linear;
mod nbsvm;
mod stars;
mod vocabulary;

pub use classifier::{Classifier, Prediction};
pub use confusion::Confusion;
pub use features::{Features, Grams, StopWords, Weighting};
pub use learner::{Algorithm, Learner};
pub use stars::ClassStars;

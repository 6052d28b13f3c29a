//! Summaries in the reviewers' own words, from a small embedded model: no download, no GPU.
//!
//! [`KeyPoints`] writes a whole summary. [`Opinions`] finds the reviews that back any statement,
//! wherever it came from.

mod key_points;
mod model;
mod opinions;

pub use key_points::KeyPoints;
pub use model::English;
pub use opinions::{Opinions, Side};
// TEMP
#[allow(missing_docs)]
pub fn debug(text: &str) -> String {
    let t = subsumm_core::text::tokens(text);
    let mut w: Vec<_> = model::words(&t).collect();
    let n = w.len();
    let p = model::read(&mut w, &[0..n])[0];
    format!(
        "{:.2} {:.2} {}",
        p.praise,
        p.complaint,
        w.iter()
            .map(|w| format!("{}/{:.4}", w.text(), format!("{:?}", w.tag)))
            .collect::<Vec<_>>()
            .join(" ")
    )
}

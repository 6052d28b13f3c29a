//! Labelled texts whose folders or files name their classes, as sentiment corpora are published.

use std::path::{Path, PathBuf};

use subsumm_core::Review;

use super::{folder, read_text};
use crate::Error;

/// Pang and Lee's files of one sentence a line.
const SENTENCE_FILES: [(&str, &str); 4] = [
    ("quote.tok.gt9.5000", "subjective"),
    ("plot.tok.gt9.5000", "objective"),
    ("rt-polarity.pos", "pos"),
    ("rt-polarity.neg", "neg"),
];
/// IMDB's folder of reviews without labels.
const UNLABELLED: &str = "unsup";
/// As in `aclImdb/train/pos`, with one to spare. It also ends a loop of links.
const DEEPEST: usize = 3;

/// Each `.txt` file in an innermost folder under `root` is a review, with that folder's name for a
/// label. Files further out are READMEs and lists.
pub(super) fn reviews(root: &Path) -> Result<Vec<Review>, Error> {
    let mut reviews = Vec::new();
    visit(root, root, &mut reviews)?;
    Ok(reviews)
}

fn visit(root: &Path, at: &Path, reviews: &mut Vec<Review>) -> Result<(), Error> {
    let (folders, files): (Vec<PathBuf>, _) =
        folder::list(at)?.into_iter().partition(|own| own.is_dir());
    let (name, depth) = (name(at), at.strip_prefix(root).map_or(0, |rest| rest.iter().count()));
    for file in files {
        let id = file.strip_prefix(root).unwrap_or(&file).display().to_string();
        if let Some((_, label)) = SENTENCE_FILES.iter().find(|own| own.0 == self::name(&file)) {
            let text = read_text(&file)?;
            let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
            reviews.extend(lines.map(|(line, number)| {
                Review::new(line).with_label(*label).with_id(format!("{id}:{number}"))
            }));
        } else if folders.is_empty() && folder::has_extension(&file, "txt") {
            let mut review = Review::new(read_text(&file)?).with_id(id);
            review.label = (depth > 0).then(|| name.clone());
            reviews.push(review);
        }
    }
    let inner = folders.iter().filter(|own| depth < DEEPEST && self::name(own) != UNLABELLED);
    inner.into_iter().try_for_each(|own| visit(root, own, reviews))
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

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

/// Each `.txt` file under `root` is a review, with its folder's name for a label. Beside folders
/// of reviews, such files are READMEs and lists; those and what lies too deep are returned apart.
pub(super) fn reviews(root: &Path) -> Result<(Vec<Review>, Vec<PathBuf>), Error> {
    let mut walk = Walk { root, reviews: Vec::new(), ignored: Vec::new() };
    walk.visit(root, 0)?;
    Ok((walk.reviews, walk.ignored))
}

struct Walk<'a> {
    root: &'a Path,
    reviews: Vec<Review>,
    ignored: Vec<PathBuf>,
}

impl Walk<'_> {
    fn visit(&mut self, at: &Path, depth: usize) -> Result<(), Error> {
        let (folders, files): (Vec<_>, _) =
            folder::list(at)?.into_iter().partition(|own| own.is_dir());
        let before = self.reviews.len();
        for inner in folders {
            match depth < DEEPEST && name(&inner) != UNLABELLED {
                true => self.visit(&inner, depth + 1)?,
                false => self.ignored.push(inner),
            }
        }
        let is_innermost = self.reviews.len() == before;
        for file in files {
            let id = file.strip_prefix(self.root).unwrap_or(&file).display().to_string();
            let is_text = folder::has_extension(&file, "txt");
            if let Some((_, label)) = SENTENCE_FILES.iter().find(|own| own.0 == name(&file)) {
                let text = read_text(&file)?;
                let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
                self.reviews.extend(lines.map(|(line, number)| {
                    Review::new(line).with_label(*label).with_id(format!("{id}:{number}"))
                }));
            } else if is_text && is_innermost {
                self.reviews.push(Review::new(read_text(&file)?).with_label(name(at)).with_id(id));
            } else if is_text {
                self.ignored.push(file);
            }
        }
        Ok(())
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

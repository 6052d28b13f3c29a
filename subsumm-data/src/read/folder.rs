//! A folder of JSON files, and the keys that the official AmaSum download has in them.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use subsumm_core::{Entity, References};

use super::{Entities, Note, Reader, Source, corpus};
use crate::{Error, Problem};

/// The entities of each JSON file. A folder without any is one entity, of its text files.
pub(super) fn open(reader: &Reader, folder: &Path) -> Result<Entities<'static>, Error> {
    let (name, mut files) = (folder.display().to_string(), list(folder)?);
    files.retain(|file| file.is_file() && has_extension(file, "json"));
    if files.is_empty() {
        let id = folder.file_name().unwrap_or_default().to_string_lossy();
        let (reviews, ignored) = corpus::reviews(folder)?;
        let (entity, source) =
            (Entity::new(id, reviews), Source { name: name.clone(), reader: reader.clone() });
        ignored.into_iter().for_each(|path| source.note(Note::Ignored(path)));
        if entity.reviews.is_empty() {
            return Err(Problem::NotText("a folder with no .json or .txt files").in_file(name));
        }
        return Ok(Entities { name, stream: Box::new([Ok(entity)].into_iter()) });
    }
    let reader = reader.clone();
    let entities = files.into_iter().flat_map(move |file| match reader.open(file) {
        Ok(entities) => entities.stream,
        Err(error) => Box::new([Err(error)].into_iter()),
    });
    Ok(Entities { name, stream: Box::new(entities) })
}

/// What is in `folder` and not hidden, in the order of the names.
pub(super) fn list(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let list = || folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>();
    let mut paths: Vec<PathBuf> =
        list().map_err(|error| Problem::Io(error).in_file(folder.display()))?;
    paths.retain(|path| {
        !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    paths.sort();
    Ok(paths)
}

pub(super) fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// One of AmaSum's `website_summaries`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WebsiteSummary {
    verdict: String,
    pros: Vec<String>,
    cons: Vec<String>,
}

pub(super) fn references(summaries: &[WebsiteSummary]) -> References {
    let each = |text: fn(&WebsiteSummary) -> String| summaries.iter().map(text).collect();
    References {
        pros: each(|summary| summary.pros.join("\n")),
        cons: each(|summary| summary.cons.join("\n")),
        verdict: each(|summary| summary.verdict.clone()),
    }
}

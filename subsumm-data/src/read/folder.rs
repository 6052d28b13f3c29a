//! A folder of JSON files, and the keys that the official AmaSum download has in them.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use subsumm_core::References;

use super::{Entities, Reader};
use crate::{Error, Problem};

/// The entities of each JSON file, in the order of the files' names.
pub(super) fn open(reader: &Reader, folder: &Path) -> Result<Entities<'static>, Error> {
    let name = folder.display().to_string();
    let list = || folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>();
    let mut files: Vec<PathBuf> = list().map_err(|error| Problem::Io(error).in_file(&name))?;
    files.retain(|file| {
        let is_hidden =
            file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden
            && file.is_file()
            && file.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"))
    });
    files.sort();
    if files.is_empty() {
        return Err(Problem::NotText("a folder with no JSON file directly in it").in_file(name));
    }
    let reader = reader.clone();
    let entities = files.into_iter().flat_map(move |file| match reader.open(file) {
        Ok(entities) => entities.collect(),
        Err(error) => vec![Err(error)],
    });
    Ok(Entities { name, stream: Box::new(entities) })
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

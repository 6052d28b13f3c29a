//! Files from the Hugging Face hub, through the cache that its Python client uses too.

use std::path::PathBuf;
use std::sync::OnceLock;

use hf_hub::progress::{DownloadEvent, Progress, ProgressEvent, ProgressHandler};
use hf_hub::{HFClient, HFClientSync, HFError};

use super::source::{Download, OnDownload};
use super::{ADAPTER_WEIGHTS, WEIGHTS};
use crate::error::{Error, Result};

/// The cached copy of a file, or `None` if the model has no such file.
///
/// What the cache knows is not asked again, so a model that has loaded once loads offline.
pub(super) fn fetch(
    id: &str,
    revision: Option<&str>,
    file: &str,
    report: &Option<OnDownload>,
) -> Result<Option<PathBuf>> {
    let is_name = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    let parts = id.split_once('/').filter(|(owner, name)| is_name(owner) && is_name(name));
    let (owner, name) = parts.ok_or_else(|| Error::NotFound(id.to_owned()))?;
    let failed = |reason: String| Error::Download { model: id.into(), file: file.into(), reason };

    static CLIENT: OnceLock<Result<HFClientSync, HFError>> = OnceLock::new();
    let client = CLIENT.get_or_init(|| HFClient::builder().retry_max_attempts(2).build_sync());
    let model = client.as_ref().map_err(|error| failed(error.to_string()))?.model(owner, name);
    let request = |file| model.download_file().filename(file).maybe_revision(revision);
    let cached = |file| request(file).local_files_only(true).send();
    let fetched = match cached(file) {
        Err(HFError::LocalEntryNotFound { .. }) if !is_offline() => {
            let reporter =
                |report| Progress::new(Reporter { file: format!("{id}/{file}"), report });
            request(file).maybe_progress(report.clone().map(reporter)).send()
        }
        known => known,
    };
    match fetched {
        Ok(path) => Ok(Some(path)),
        Err(HFError::EntryNotFound { .. }) => Ok(None),
        // Weights come last, so a cached model without this file has no need of it.
        Err(HFError::LocalEntryNotFound { .. } | HFError::Request { .. })
            if [WEIGHTS, ADAPTER_WEIGHTS].into_iter().any(|weights| cached(weights).is_ok()) =>
        {
            Ok(None)
        }
        Err(HFError::LocalEntryNotFound { .. }) => Err(failed("HF_HUB_OFFLINE is set".to_owned())),
        Err(error) => Err(failed(error.to_string())),
    }
}

fn is_offline() -> bool {
    let setting = std::env::var("HF_HUB_OFFLINE").unwrap_or_default().to_uppercase();
    ["1", "ON", "YES", "TRUE"].contains(&&*setting)
}

struct Reporter {
    file: String,
    report: OnDownload,
}

impl ProgressHandler for Reporter {
    fn on_progress(&self, event: &ProgressEvent) {
        let report = |done, total| (self.report)(Download { file: &self.file, done, total });
        match event {
            ProgressEvent::Download(DownloadEvent::Progress { files }) => {
                files.iter().for_each(|file| report(file.bytes_completed, file.total_bytes));
            }
            ProgressEvent::Download(DownloadEvent::AggregateProgress {
                bytes_completed,
                total_bytes,
                ..
            }) => report(*bytes_completed, *total_bytes),
            _ => {}
        }
    }
}

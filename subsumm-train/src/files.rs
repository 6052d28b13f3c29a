use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use sha2::{Digest, Sha256};
use subsumm_models::Source;

use crate::error::{Error, Result};

/// The file appears whole or not at all.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(Error::io(path))
}

/// `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    path.exists().then(|| std::fs::read(path).map_err(Error::io(path))).transpose()
}

pub(crate) fn json_lines<T: serde::Serialize>(rows: impl IntoIterator<Item = T>) -> Vec<u8> {
    let line = |row| serde_json::to_string(&row).expect("plain data") + "\n";
    rows.into_iter().map(line).collect::<String>().into_bytes()
}

/// A hash of `values`, by which a resumed run knows them again.
pub(crate) fn digest(values: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let hash = values.into_iter().fold(Sha256::new(), Digest::chain_update).finalize();
    hash.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A hash of the weights in a model's folder and in the folders within, or else its name.
pub(crate) fn digest_of(model: &Source) -> Result<String> {
    let folder = PathBuf::from(model.to_string());
    let Ok(entries) = folder.read_dir() else { return Ok(model.to_string()) };
    let mut folders: Vec<PathBuf> =
        entries.flatten().map(|entry| entry.path()).chain([folder]).collect();
    folders.sort();
    let files = folders.iter().flat_map(|folder| {
        ["model", "adapter_model"].map(|name| folder.join(format!("{name}.safetensors")))
    });
    let digests = files.map(|file| Ok(read(&file)?.map(|bytes| digest([bytes]))));
    Ok(digest(digests.filter_map(Result::transpose).collect::<Result<Vec<_>>>()?))
}

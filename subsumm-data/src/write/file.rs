use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{Builder, TempPath};

use crate::{Error, Problem};

/// A file that appears whole or not at all: what was there stays until [`commit`](Self::commit).
#[derive(Debug)]
pub struct OutputFile {
    file: File,
    /// `None` for a device or pipe, which is written directly.
    draft: Option<TempPath>,
    path: PathBuf,
}

impl OutputFile {
    /// Starts writing `path`, unless it is one of `inputs`, or in a folder among them. `-` is standard input.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Self, Error> {
        let in_file = |problem: Problem| problem.in_file(path.display());
        if path.is_file() && inputs.iter().any(|input| holds(input, path).unwrap_or(false)) {
            return Err(in_file(Problem::OutputIsInput));
        }
        Self::open(path).map_err(|error| in_file(error.into()))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Ok(Self { file: File::create(path)?, draft: None, path: path.to_owned() });
        }
        // A link is followed, so that its target gets the output.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        let (file, draft) =
            Builder::new().make_in(folder, |draft| File::create_new(draft))?.into_parts();
        if let Ok(existing) = path.metadata() {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, draft: Some(draft), path })
    }

    /// Puts the finished file in place.
    pub fn commit(self) -> Result<(), Error> {
        let Some(draft) = self.draft else { return Ok(()) };
        let done = self.file.sync_all().and_then(|()| Ok(draft.persist(&self.path)?));
        done.map_err(|error| Problem::Io(error).in_file(self.path.display()))
    }
}

fn holds(input: &Path, file: &Path) -> io::Result<bool> {
    Ok(match input {
        _ if input.as_os_str() == "-" => Handle::stdin()? == Handle::from_path(file)?,
        _ if input.is_dir() => file.canonicalize()?.starts_with(input.canonicalize()?),
        _ => input.is_file() && same_file::is_same_file(input, file)?,
    })
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

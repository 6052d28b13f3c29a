use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use positioned_io::ReadAt;

use crate::error::{Error, Result};

/// How far a download has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Download<'a> {
    /// The hub id and the file's name.
    pub file: &'a str,
    /// The bytes that have arrived.
    pub done: u64,
    /// The size of the file.
    pub total: u64,
}

pub(super) type OnDownload = Arc<dyn Fn(Download<'_>) + Send + Sync>;

/// Where a model's files are: in a folder, on the Hugging Face hub, or in memory.
///
/// A path or a string converts into one. It names a folder if that exists, and else a hub id.
#[derive(Clone)]
pub struct Source {
    place: Place,
    /// The path within `place`: empty, or ending in a slash.
    prefix: String,
    /// The hub's commit, branch or tag.
    #[cfg_attr(not(feature = "hub"), expect(dead_code))]
    revision: Option<String>,
    on_download: Option<OnDownload>,
}

#[derive(Clone)]
enum Place {
    Named(PathBuf),
    Memory(Arc<BTreeMap<String, Bytes>>),
}

type Bytes = Arc<Cow<'static, [u8]>>;

impl Source {
    /// The files of a folder, by their names in it, such as `config.json`.
    pub fn from_files<N, B>(files: impl IntoIterator<Item = (N, B)>) -> Self
    where
        N: Into<String>,
        B: Into<Cow<'static, [u8]>>,
    {
        let files = files.into_iter().map(|(name, bytes)| (name.into(), Arc::new(bytes.into())));
        Self::new(Place::Memory(Arc::new(files.collect())))
    }

    fn new(place: Place) -> Self {
        Self { place, prefix: String::new(), revision: None, on_download: None }
    }

    /// Takes a hub model at this commit, branch or tag. A folder has no revisions, and ignores it.
    pub fn at_revision(self, revision: &str) -> Self {
        Self { revision: Some(revision.to_owned()), ..self }
    }

    /// Calls `report` as files arrive from the hub, those of an adapter's base model too.
    pub fn on_download(self, report: impl Fn(Download<'_>) + Send + Sync + 'static) -> Self {
        Self { on_download: Some(Arc::new(report)), ..self }
    }

    /// A folder within this one.
    pub fn folder(&self, name: &str) -> Self {
        let slash = if name.is_empty() { "" } else { "/" };
        Self { prefix: format!("{}{name}{slash}", self.prefix), ..self.clone() }
    }

    /// Another folder or hub id, whose downloads are reported as this one's are.
    pub fn other(&self, name: &str) -> Self {
        Self { on_download: self.on_download.clone(), ..name.into() }
    }

    /// A name that finds this source again from any working directory, if there is one.
    pub(crate) fn address(&self) -> Option<String> {
        let Place::Named(name) = &self.place else { return None };
        match name.join(&self.prefix).canonicalize() {
            Ok(folder) => Some(folder.display().to_string()),
            Err(_) => self.prefix.is_empty().then(|| name.display().to_string()),
        }
    }

    /// A JSON file whose `"version"` must be `version`, or `None` if there is no such file.
    pub fn versioned<T: serde::de::DeserializeOwned>(
        &self,
        file: &str,
        version: usize,
    ) -> Result<Option<T>> {
        let Some(file) = self.open(file)? else { return Ok(None) };
        let file = file.text()?;
        match super::Config::new(&file)?.size("version")? {
            found if found == version => file.json().map(Some),
            later => {
                let found = format!("version {later}: update SubSumm");
                Err(Error::model(file.name, format!("version {version}"), found))
            }
        }
    }

    /// `None` if there is no such file.
    pub(crate) fn open(&self, file: &str) -> Result<Option<Blob>> {
        let (name, within) = (format!("{self}/{file}"), format!("{}{file}", self.prefix));
        let path = match &self.place {
            Place::Memory(files) => {
                let content = files.get(&within).cloned().map(Content::Memory);
                return Ok(content.map(|content| Blob { name, content }));
            }
            Place::Named(folder) if folder.is_dir() => Some(folder.join(within)),
            #[cfg(feature = "hub")]
            Place::Named(id) => super::hub::fetch(
                &id.to_string_lossy(),
                self.revision.as_deref(),
                &within,
                &self.on_download,
            )?,
            #[cfg(not(feature = "hub"))]
            Place::Named(folder) => return Err(Error::NotFound(folder.display().to_string())),
        };
        let Some(path) = path.filter(|path| path.exists()) else { return Ok(None) };
        let content = Content::File(File::open(&path).map_err(Error::io(path))?);
        Ok(Some(Blob { name, content }))
    }
}

impl<P: AsRef<Path>> From<P> for Source {
    fn from(name: P) -> Self {
        Self::new(Place::Named(name.as_ref().to_owned()))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = match &self.place {
            Place::Named(name) => name.join(&self.prefix),
            Place::Memory(_) => Path::new("the model in memory").join(&self.prefix),
        };
        path.components().as_path().display().fmt(f)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({self})")
    }
}

/// An open file, any part of which several threads can read at once.
pub(crate) struct Blob {
    pub name: String,
    content: Content,
}

enum Content {
    File(File),
    Memory(Bytes),
}

impl Blob {
    pub fn size(&self) -> Result<usize> {
        match &self.content {
            Content::File(file) => Ok(self.named(file.metadata())?.len() as usize),
            Content::Memory(bytes) => Ok(bytes.len()),
        }
    }

    pub fn read_at(&self, offset: usize, buffer: &mut [u8]) -> Result<()> {
        self.named(match &self.content {
            Content::File(file) => file.read_exact_at(offset as u64, buffer),
            Content::Memory(bytes) => (&bytes[..]).read_exact_at(offset as u64, buffer),
        })
    }

    pub fn text(&self) -> Result<Text> {
        let mut bytes = vec![0; self.size()?];
        self.read_at(0, &mut bytes)?;
        let text =
            String::from_utf8(bytes).map_err(|why| Error::model(&self.name, "UTF-8", why))?;
        Ok(Text { name: self.name.clone(), content: text.trim_start_matches('\u{feff}').into() })
    }

    fn named<T>(&self, result: io::Result<T>) -> Result<T> {
        result.map_err(Error::io(&self.name))
    }
}

/// A small file, read whole.
#[derive(Clone)]
pub(crate) struct Text {
    pub name: String,
    pub content: Arc<str>,
}

impl Text {
    pub fn json<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.content)
            .map_err(|error| Error::model(&self.name, "valid settings in JSON", error))
    }
}

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::source::Text;
use crate::error::{Error, Result};

/// A JSON file of settings, whose errors name the file and the key.
#[derive(Debug, Clone)]
pub(crate) struct Config {
    pub name: String,
    pub values: Map<String, Value>,
}

impl Config {
    pub fn new(file: &Text) -> Result<Self> {
        Ok(Self { name: file.name.clone(), values: file.json()? })
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let value = self.values.get(key).unwrap_or(&Value::Null);
        Option::deserialize(value).map_err(|_| self.wrong(key, "another kind of value"))
    }

    /// A number that must be there, and above zero.
    pub fn size(&self, key: &str) -> Result<usize> {
        let size = self.get::<u32>(key).ok().flatten().filter(|&size| size > 0);
        size.map(|size| size as usize).ok_or_else(|| self.wrong(key, "a whole number above 0"))
    }

    /// Refuses any other value for a setting that this library does not implement.
    pub fn require(&self, key: &str, usual: Value) -> Result<()> {
        let is_usual = |value: &Value| {
            value.is_null()
                || *value == usual
                || value.is_number() && value.as_f64() == usual.as_f64()
        };
        match self.values.get(key) {
            Some(value) if !is_usual(value) => Err(self.wrong(key, &usual.to_string())),
            _ => Ok(()),
        }
    }

    pub fn wrong(&self, key: &str, expected: &str) -> Error {
        let found = self.values.get(key).map_or("none".to_owned(), Value::to_string);
        Error::model(&self.name, format!("{expected} for {key:?}"), found)
    }
}

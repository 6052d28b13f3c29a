//! The rows in a JSON document that is one object.

use serde_json::{Map, Value};

use super::names::{is_text, is_text_header, key};

/// The rows of an API's answer such as `{"data": {"reviews": [{…}, {…}]}}`, or of a data frame
/// that was saved by column or as `columns` and `data`. `None` if the object is one review.
pub(super) fn rows(document: &mut Value) -> Option<Vec<Value>> {
    let fields = document.as_object_mut()?;
    if fields.iter().any(|(name, value)| value.is_string() && is_text_header(name)) {
        return None;
    }
    split(fields).or_else(|| by_column(fields)).or_else(|| {
        let mut lists = Vec::new();
        add_lists(fields, &mut lists);
        let best = lists
            .into_iter()
            .max_by_key(|(is_named, rows)| (*is_named, rows.iter().any(has_text), rows.len()))?;
        Some(std::mem::take(best.1))
    })
}

fn split(fields: &mut Map<String, Value>) -> Option<Vec<Value>> {
    let names: Vec<String> = serde_json::from_value(fields.get("columns")?.clone()).ok()?;
    let row = |cells: &mut Value| {
        Some(
            names
                .iter()
                .cloned()
                .zip(cells.as_array_mut()?.drain(..))
                .collect::<Map<_, _>>()
                .into(),
        )
    };
    fields.get_mut("data")?.as_array_mut()?.iter_mut().map(row).collect()
}

/// Each field is a list of as many plain values, or an object of them by their rows' numbers.
fn by_column(fields: &Map<String, Value>) -> Option<Vec<Value>> {
    let mut rows = Vec::new();
    for (at, (name, column)) in fields.iter().enumerate() {
        let cells: Vec<&Value> = match column {
            Value::Array(cells) => cells.iter().collect(),
            Value::Object(cells) if cells.keys().all(|row| row.parse::<u64>().is_ok()) => {
                cells.values().collect()
            }
            _ => return None,
        };
        if at > 0 && cells.len() != rows.len() || cells.iter().any(|cell| cell.is_object()) {
            return None;
        }
        rows.resize(cells.len(), Map::new());
        rows.iter_mut()
            .zip(cells)
            .for_each(|(row, cell)| _ = row.insert(name.clone(), cell.clone()));
    }
    Some(rows.into_iter().map(Value::from).collect())
}

/// Each list of objects, or of texts if it is named as reviews.
fn add_lists<'a>(fields: &'a mut Map<String, Value>, lists: &mut Vec<(bool, &'a mut Vec<Value>)>) {
    for (name, value) in fields {
        let is_named = is_text(name) || key(name) == "texts";
        match value {
            Value::Array(rows) if is_named || rows.first().is_some_and(Value::is_object) => {
                lists.push((is_named, rows))
            }
            Value::Object(inner) => add_lists(inner, lists),
            _ => {}
        }
    }
}

fn has_text(row: &Value) -> bool {
    row.as_object()
        .is_some_and(|fields| fields.iter().any(|(name, value)| is_text(name) || has_text(value)))
}

//! Apache Parquet.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use parquet::basic::ConvertedType;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::TypePtr;

use super::table::{Row, Table, check_reviews};
use super::{Source, limits};
use crate::Problem;

/// Rows are numbered from 1. The fields of a struct are columns, as the keys of JSON are.
pub(super) fn table(file: File, source: &Source) -> Result<Table, Problem> {
    // The crate's row reader panics on some types, and on some damage.
    catch_unwind(AssertUnwindSafe(|| read(file, source)))
        .unwrap_or_else(|_| Err(damaged("a page that cannot be read")))
}

fn read(file: File, source: &Source) -> Result<Table, Problem> {
    let (packed, reader) =
        (file.metadata()?.len(), SerializedFileReader::new(file).map_err(damaged)?);
    let (about, mut header) = (reader.metadata(), Vec::new());
    for group in about.row_groups() {
        limits::check(
            group.total_byte_size() as usize,
            limits::UNPACKED_BYTES,
            "bytes in an unpacked row group",
            None,
        )?;
    }
    if source.reader.by.is_none() {
        check_reviews(about.file_metadata().num_rows() as usize)?;
    }
    let fields = about.file_metadata().schema().get_fields();
    add_names("", fields, &mut header);
    let (mut table, mut unpacked) = (source.table(header), 0);
    for (row, line) in reader.get_row_iter(None).map_err(damaged)?.with_batch_size(64).zip(1..) {
        let mut cells = Vec::new();
        add_cells(fields, row.map_err(damaged)?.into_columns(), &mut cells);
        unpacked += cells.iter().map(|cell| cell.len() as u64 + 4).sum::<u64>();
        limits::check_growth(packed, unpacked)?;
        table.push(Row::new(line, cells))?;
    }
    Ok(table)
}

fn is_struct(field: &TypePtr) -> bool {
    field.is_group() && field.get_basic_info().converted_type() == ConvertedType::NONE
}

fn add_names(prefix: &str, fields: &[TypePtr], names: &mut Vec<String>) {
    for field in fields {
        let name = [prefix, field.name()].concat();
        if is_struct(field) {
            add_names(&(name + "."), field.get_fields(), names)
        } else {
            names.push(name)
        }
    }
}

fn add_cells(fields: &[TypePtr], values: Vec<(String, Field)>, cells: &mut Vec<String>) {
    let mut values = values.into_iter().map(|own| own.1);
    for field in fields {
        match values.next().unwrap_or(Field::Null) {
            Field::Group(inner) if is_struct(field) => {
                add_cells(field.get_fields(), inner.into_columns(), cells)
            }
            _ if is_struct(field) => add_cells(field.get_fields(), Vec::new(), cells),
            Field::Null => cells.push(String::new()),
            Field::Str(text) => cells.push(text),
            Field::Bytes(bytes) => cells.push(String::from_utf8_lossy(bytes.data()).into_owned()),
            // A column of whole numbers with gaps is often saved as floats.
            Field::Double(number) => {
                cells.push(if number.is_nan() { String::new() } else { number.to_string() })
            }
            other => cells.push(other.to_string()),
        }
    }
}

fn damaged(cause: impl ToString) -> Problem {
    Problem::Damaged(format!(
        "expected a Parquet file, found one that is damaged or unsupported: {:.200}",
        cause.to_string()
    ))
}

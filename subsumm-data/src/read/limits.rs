//! The most that is read. Each is far above what real exports hold.

use crate::Problem;

/// Of one review's text or title.
pub(super) const REVIEW_BYTES: usize = 1 << 20;
/// Of one row of a table, with all its columns.
pub(super) const ROW_BYTES: usize = 16 << 20;
pub(super) const COLUMNS: usize = 2000;
/// Of one entity.
pub(super) const REVIEWS: usize = 2_000_000;
/// Of one line of JSON Lines, or one element of an array.
pub(super) const JSON_BYTES: usize = 256 << 20;
pub(super) const JSON_VALUES: usize = 5_000_000;
pub(super) const JSON_DEPTH: usize = 64;
/// Of a workbook, or of one row group of a Parquet file.
pub(super) const UNPACKED_BYTES: usize = 1 << 30;
/// Compressed data may grow this many times over, once it is past `SMALL_BYTES`. Reviews grow
/// about four times.
pub(super) const GROWTH: u64 = 500;
pub(super) const SMALL_BYTES: u64 = 16 << 20;

/// `what` follows the number in the message.
pub(super) fn check(
    found: usize,
    most: usize,
    what: &'static str,
    line: Option<usize>,
) -> Result<(), Problem> {
    if found <= most { Ok(()) } else { Err(Problem::TooLarge { most, what, line }) }
}

pub(super) fn check_growth(packed: u64, unpacked: u64) -> Result<(), Problem> {
    let growth = if unpacked > SMALL_BYTES { unpacked / packed.max(1) } else { 0 };
    check(growth as usize, GROWTH as usize, "bytes of data for each compressed byte", None)
}

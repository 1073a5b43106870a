//! Asking the user which column is which.

use super::table::Table;
use crate::files::text::decode;

/// What the page needs to ask which column is which. Columns count from 0.
#[derive(serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ColumnQuestion {
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
    /// Each role that has a column, with it. A wide table's x, y and z have many, and are left out.
    chosen: Vec<(&'static str, usize)>,
    is_wide: bool,
    y_is_up: bool,
    unclear: Vec<&'static str>,
}

impl ColumnQuestion {
    /// From the start of a file. `None` if that is no table.
    pub(crate) fn about(bytes: &[u8], answers: &str, is_alone: bool) -> Option<Self> {
        let text = decode("", bytes).ok()?;
        let table = Table::new("", &text).ok()?;
        let columns = table.columns(answers, is_alone).ok()?;
        let is_wide = columns.points.len() > 1 && columns.id.is_none();
        let [x, y, z, ..] = columns.points.first().copied().filter(|_| !is_wide).unwrap_or_default();
        let clock = if columns.is_in_seconds { "time" } else { "frame" };
        let roles = [("id", columns.id), (clock, columns.time), ("x", x), ("y", y), ("z", z)];
        Some(Self {
            rows: table.sample.into_iter().take(3).map(|line| line.1).collect(),
            headings: table.headings,
            chosen: roles.into_iter().filter_map(|(role, column)| Some((role, column?))).collect(),
            is_wide,
            y_is_up: columns.y_is_up,
            unclear: columns.unclear,
        })
    }
}

//! Rows of text in columns.

use comfy_table::{CellAlignment, Row, Table, presets};

/// The rows with two spaces between their columns, which are flush left unless `is_flush_right`.
pub(super) fn text_table(
    rows: impl IntoIterator<Item = impl Into<Row>>,
    is_flush_right: impl Fn(usize) -> bool,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if is_flush_right(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

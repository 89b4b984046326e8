//! Rows of text, in columns that line up.

use super::{Console, Done};
use crate::words::one_line;

impl Console<'_> {
    pub(super) fn print_table<const N: usize>(
        &mut self,
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Done {
        let rows: Vec<_> = std::iter::once(header.map(str::to_owned)).chain(rows).collect();
        let widths: [usize; N] =
            std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
        for row in rows {
            let padded: Vec<_> = row.iter().zip(widths).map(|(text, width)| format!("{text:<width$}")).collect();
            writeln!(self.out, "{}", one_line(padded.join("  ").trim_end()))?;
        }
        Ok(())
    }
}

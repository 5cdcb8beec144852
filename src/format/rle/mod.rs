//! Run-length encoding (RLE): `#` lines, a header with the size and the rule, then runs of cells up to a `!`.

mod body;
mod header;
mod remarks;
mod write;

pub use header::is_header;
pub use write::write;

use super::Opened;
use super::text::Text;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Grid;
use header::Header;
use remarks::Remarks;

pub fn read(text: &Text) -> Result<Opened> {
    let (header, above) = match text.lines().enumerate().find(|(_, line)| is_header(line)) {
        Some((index, line)) => (Some(Header::parse(text, line)?), index),
        None => (None, text.lines().take_while(|line| is_preamble(line)).count()),
    };
    let rest_of_header = header.as_ref().map(|header| header.body);
    let below = up_to_end(rest_of_header.into_iter().chain(text.lines().skip(above + usize::from(header.is_some()))));
    let remarks =
        Remarks::read(text, text.lines().take(above).chain(below.clone()).filter(|line| line.starts_with('#')))?;
    let (rule, markings) = match header.as_ref().and_then(|header| header.rule).or(remarks.rule) {
        Some(rule) => text.rule(rule)?,
        None => Default::default(),
    };
    let origin = remarks.position.or(header.map(|header| first_cell(&header, rule.grid()))).unwrap_or_default();
    let mut warnings = remarks.warnings;
    let body = body::Reader::new(text, origin, rule.grid(), markings);
    let cells = body.read(below.filter(|line| !line.starts_with('#')), &mut warnings)?;
    Ok(Opened {
        pattern: Pattern { cells, rule, generation: remarks.generation, notes: remarks.notes.into() },
        warnings,
    })
}

/// Whether a text with no header is RLE. Rows of nothing but `o` are a picture instead.
pub fn is_bare_body(text: &Text) -> bool {
    let (mut has_cell, mut is_encoded) = (false, false);
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with('!') && !(has_cell && is_encoded) {
            continue;
        }
        for symbol in line.bytes() {
            match symbol {
                b'!' => return has_cell,
                b'o' => has_cell = true,
                b'b' => (has_cell, is_encoded) = (true, true),
                b'0'..=b'9' | b'$' => is_encoded = true,
                b' ' | b'\t' => {}
                _ => return false,
            }
        }
    }
    has_cell && is_encoded
}

fn is_preamble(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// The `#` lines and the body's lines, the last one cut before the `!`.
fn up_to_end<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> impl Iterator<Item = &'a str> + Clone {
    lines.scan(false, |ended, line| {
        if *ended {
            return None;
        }
        let end = line.find('!').filter(|_| !line.starts_with('#'));
        *ended = end.is_some();
        Some(&line[..end.unwrap_or(line.len())])
    })
}

/// Where the body starts in a file that gives no position. On a grid, the size in the header is centred if it fits.
fn first_cell(header: &Header, grid: Grid) -> Point {
    let fits = |size: u64, side: u32| size > 0 && (side == 0 || size <= side.into());
    let centred = grid.rect().is_some() && fits(header.width, grid.width) && fits(header.height, grid.height);
    let (width, height) = if centred { (header.width, header.height) } else { (grid.width.into(), grid.height.into()) };
    Point::new(-((width / 2) as i64), -((height / 2) as i64))
}

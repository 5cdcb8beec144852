//! Reads RLE: it parts the header, the `#` lines and the body, and places the body.

use super::body;
use super::header::{Header, is_header};
use super::remarks::Remarks;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::format::opened::Opened;
use crate::format::options::ReadOptions;
use crate::format::states::read_rule;
use crate::format::text::Text;
use crate::pattern::Pattern;
use crate::rule::{Grid, MarkedRule};

pub fn read(text: &Text, options: ReadOptions) -> Result<Opened> {
    let (header, lines_above) = match text.lines().enumerate().find(|(_, line)| is_header(line)) {
        Some((index, line)) => (Some(Header::parse(text, line)?), index),
        None => (None, text.lines().take_while(|line| is_preamble(line)).count()),
    };
    let above = text.lines().take(lines_above);
    let rest_of_header = header.as_ref().map(|header| header.body);
    let after_header = text.lines().skip(lines_above + usize::from(header.is_some()));
    let below = up_to_end(rest_of_header.into_iter().chain(after_header));

    let remarks = Remarks::read(text, above.chain(below.clone()).filter(|line| line.starts_with('#')))?;
    let marked = match header.as_ref().and_then(|header| header.rule).or(remarks.rule) {
        Some(notation) => read_rule(text, notation, options)?,
        None => MarkedRule::default(),
    };
    let origin_by_size = header.map(|header| first_cell(&header, marked.rule.grid()));
    let origin = remarks.position.or(origin_by_size).unwrap_or_default();

    let mut warnings = remarks.warnings;
    let body = body::Reader::new(text, origin, &marked, options);
    let cells = body.read(below.filter(|line| !line.starts_with('#')), &mut warnings)?;
    let pattern = Pattern { cells, rule: marked.rule, generation: remarks.generation, notes: remarks.notes.into() };
    Ok(Opened { pattern, warnings })
}

/// Whether a text with no header is RLE. Rows of nothing but `o` are a picture instead.
pub fn is_bare_body(text: &Text) -> bool {
    let mut has_cell = false;
    let mut is_encoded = false;
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        // Until the text is known to be RLE, such a line is a comment and not its end.
        if line.starts_with('!') && !(has_cell && is_encoded) {
            continue;
        }
        for symbol in line.bytes() {
            match symbol {
                b'!' => return has_cell,
                b'o' => has_cell = true,
                b'b' => {
                    has_cell = true;
                    is_encoded = true;
                }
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

//! Says where a piece is, and where it is going.

use super::film::advanced;
use crate::analysis::settling::motion::Motion;
use crate::pattern::{Cells, Pattern};

/// Where a piece is and, if it is a glider, which way it is heading, for someone who cannot see it.
pub fn describe_piece(piece: &Cells) -> String {
    const GLIDER_CELLS: u128 = 5;
    const GLIDER_PERIOD: u64 = 4;
    let Some(bounds) = piece.bounds() else { return String::new() };
    let place = format!("with its top left at {}, {}", bounds.left, bounds.top);
    let alone = Pattern { cells: piece.clone(), ..Pattern::default() };
    let later = (piece.population() == GLIDER_CELLS).then(|| advanced(&alone, GLIDER_PERIOD).ok()?.cells.bounds());
    let motion = later.flatten().map(|moved| Motion {
        period: GLIDER_PERIOD,
        dx: moved.left - bounds.left,
        dy: moved.top - bounds.top,
    });
    match motion.filter(|motion| motion.travels()) {
        Some(motion) => format!("Glider {place}, heading {}", heading(motion)),
        None => format!("Piece {place}"),
    }
}

pub(super) fn heading(Motion { dx, dy, .. }: Motion) -> String {
    let vertical = (dy != 0).then_some(if dy < 0 { "up" } else { "down" });
    let horizontal = (dx != 0).then_some(if dx < 0 { "to the left" } else { "to the right" });
    vertical.into_iter().chain(horizontal).collect::<Vec<_>>().join(" and ")
}

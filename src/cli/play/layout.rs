//! How the screen is shared out, and how its characters divide into dots.

use ratatui::layout::{Position, Size};

/// The columns of braille dots in a character.
pub const DOTS_ACROSS: u32 = 2;
/// The rows of braille dots in a character, which make each dot about square.
pub const DOTS_DOWN: u32 = 4;
/// The side in dots of half a character, which is the smallest cell that block characters can draw.
pub const HALF_CHARACTER_DOTS: u32 = 2;

/// The lines of status below the board.
const STATUS_LINES: u16 = 2;

/// The part of the screen that the board gets. On a tiny screen the status gives way.
pub fn board_size(screen: Size) -> Size {
    let status_lines = STATUS_LINES.min(screen.height / 2);
    Size::new(screen.width, screen.height - status_lines)
}

/// The top-left dot of a character.
pub fn first_dot(character: Position) -> [u32; 2] {
    [DOTS_ACROSS * u32::from(character.x), DOTS_DOWN * u32::from(character.y)]
}

//! The digits of extended Wechsler format.

/// The rows in a strip. Each of its columns is one digit, with the top row in the lowest bit.
pub const STRIP_ROWS: i64 = 5;
/// The digits up to `v` are columns, and the last four are named below.
pub const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// The value of `w`, which is two empty columns.
pub const GAP_OF_TWO: i64 = 32;
/// The value of `x`, which is three empty columns.
pub const GAP_OF_THREE: i64 = 33;
/// The value of `y`, which is [`SHORTEST_LONG_GAP`] empty columns and as many more as the next digit says.
pub const LONG_GAP: i64 = 34;
/// The value of `z`, which starts the next strip.
pub const NEXT_STRIP: i64 = 35;
pub const SHORTEST_LONG_GAP: usize = 4;

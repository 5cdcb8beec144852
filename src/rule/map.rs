//! MAP notation: the whole table in base64.

use super::{Markings, Neighbourhood, Parsed, Rule, Table};
use crate::base::quote::first_quoted;

const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The cells that number the bits of a MAP string, highest first, each as its bit in an index of a [`Table`].
type Order = &'static [u16];

const MOORE: Order = &[256, 128, 64, 32, 16, 8, 4, 2, 1];
const VON_NEUMANN: Order = &[128, 32, 16, 8, 2];
/// Golly departs from reading order here, except under a History or Super ending.
const HEXAGONAL: Order = &[2, 1, 32, 16, 8, 256, 128];
const MARKED_HEXAGONAL: Order = &[256, 128, 32, 16, 8, 2, 1];

/// What follows `MAP`, if the base starts so.
pub fn data(base: &str) -> Option<&str> {
    base.split_at_checked(3).filter(|(start, _)| start.eq_ignore_ascii_case("map")).map(|(_, data)| data)
}

pub fn parse(data: &str, markings: Option<Markings>) -> Parsed<Rule> {
    let digits = decode(data.strip_suffix("==").unwrap_or(data))?;
    let (neighbourhood, order) = match digits.len() {
        86 => (Neighbourhood::Moore, MOORE),
        22 => (Neighbourhood::Hexagonal, HEXAGONAL),
        6 => (Neighbourhood::VonNeumann, VON_NEUMANN),
        found => return Err(format!("expected 86, 22 or 6 characters after MAP, found {found}")),
    };
    let given_order = if markings.is_some() && order == HEXAGONAL { MARKED_HEXAGONAL } else { order };
    let table = Table::from_fn(|around| {
        let (digit, bit) = locate(around, given_order);
        digits[digit] & bit != 0
    });
    Ok(Rule::unbounded(&encode(&table, order), table, neighbourhood))
}

fn decode(data: &str) -> Parsed<Vec<usize>> {
    let stray = |at: usize| format!("found {} after MAP, expected letters, digits, + or /", first_quoted(&data[at..]));
    data.char_indices().map(|(at, digit)| BASE64.find(digit).ok_or_else(|| stray(at))).collect()
}

fn encode(table: &Table, order: Order) -> String {
    let mut digits = vec![0; (1usize << order.len()).div_ceil(6)];
    for around in (0..512).filter(|&around| table.next(around)) {
        let (digit, bit) = locate(around, order);
        digits[digit] |= bit;
    }
    std::iter::once("MAP").chain(digits.iter().map(|&digit| &BASE64[digit..=digit])).collect()
}

/// Which base64 digit holds the next state for a neighbourhood, and the mask of its bit there.
fn locate(around: u16, order: Order) -> (usize, usize) {
    let place = order.iter().fold(0, |place, cell| place << 1 | usize::from(around & cell != 0));
    (place / 6, 32 >> (place % 6))
}

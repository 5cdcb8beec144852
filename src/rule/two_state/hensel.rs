//! Hensel's letters, which name the arrangements of a count of neighbours up to rotation and reflection.

use super::table::Table;

/// For the counts 0 to 4: the letters in alphabetical order, and one arrangement for each. An octal digit is a row.
/// The counts 5 to 8 are the inverses of 3 to 0, with the same letters.
const CLASSES: [(&str, &[u16]); 5] = [
    ("", &[0]),
    ("ce", &[0o400, 0o200]),
    ("aceikn", &[0o600, 0o500, 0o240, 0o202, 0o410, 0o401]),
    ("aceijknqry", &[0o640, 0o504, 0o250, 0o700, 0o610, 0o412, 0o604, 0o601, 0o602, 0o502]),
    ("aceijknqrtwyz", &[0o740, 0o505, 0o252, 0o606, 0o612, 0o614, 0o704, 0o641, 0o650, 0o702, 0o611, 0o605, 0o603]),
];

/// The letters of a count from 0 to 8, in alphabetical order.
pub fn letters(count: usize) -> &'static str {
    CLASSES[count.min(8 - count)].0
}

/// The place in [`letters`] of an arrangement of neighbours; 0 for the counts that have no letters.
pub fn class(neighbours: u16) -> usize {
    let mut image = if neighbours.count_ones() > 4 { neighbours ^ Table::NEIGHBOURS } else { neighbours };
    let samples = CLASSES[image.count_ones() as usize].1;
    // Two reflections at 45° to each other, taken in turn, pass through all eight symmetries.
    for reflect in [flip, transpose].repeat(4) {
        image = reflect(image);
        if let Some(class) = samples.iter().position(|&sample| sample == image) {
            return class;
        }
    }
    unreachable!("every arrangement has a class")
}

/// Swaps the top and bottom rows.
fn flip(cells: u16) -> u16 {
    cells >> 6 | cells & 0o070 | (cells & 0o007) << 6
}

/// Swaps rows with columns.
fn transpose(cells: u16) -> u16 {
    let mut image = 0;
    for row in 0..3 {
        for column in 0..3 {
            let cell = cells >> (3 * row + column) & 1;
            image |= cell << (3 * column + row);
        }
    }
    image
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hensel_classes_have_their_known_sizes() {
        let mut sizes = [[0; 13]; 9];
        for neighbours in (0..512u16).filter(|around| around & Table::CENTRE == 0) {
            sizes[neighbours.count_ones() as usize][class(neighbours)] += 1;
        }
        assert_eq!(sizes[4], [8, 1, 1, 4, 8, 8, 8, 4, 8, 4, 4, 8, 4]);
        assert_eq!(sizes[5][..10], [4, 4, 4, 4, 8, 4, 8, 8, 8, 4]);
        assert_eq!(sizes[6][..6], [8, 4, 4, 2, 8, 2]);
    }
}

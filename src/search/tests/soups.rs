use sha2::{Digest, Sha256};

use crate::base::geometry::Point;
use crate::pattern::Cells;
use crate::rule::Rule;
use crate::search::{SoupSymmetry, random_root, soup_pattern};

fn soup(id: &str, symmetry: &str) -> Cells {
    soup_pattern(id, symmetry.parse().unwrap(), Rule::default()).cells
}

/// The soup by the plain recipe, which asks of each cell of each quarter whether it is live.
fn plain_soup(id: &str, symmetry: &str) -> Cells {
    let hash = Sha256::digest(id);
    let bit = |index: i64| hash[index as usize / 8] >> (7 - index % 8) & 1 == 1;
    if let Some((_, width)) = symmetry.split_once('x').filter(|_| !symmetry.starts_with('D')) {
        let width: i64 = width.parse().unwrap();
        return (0..256).filter(|&index| bit(index)).map(|index| Point::new(index % width, index / width)).collect();
    }
    let quarters = match symmetry {
        "C1" => "S...",
        "D2_x" => "U...",
        "C2_2" if !id.starts_with("l_") => "TT..",
        "C2_1" | "C2_2" | "C2_4" => "SS..",
        "C4_1" | "C4_4" => "SSTT",
        "D2_+1" | "D2_+2" => "S.S.",
        "D4_+1" | "D4_+2" | "D4_+4" => "SSSS",
        "D4_x1" | "D4_x4" => "UULL",
        _ => "UUUU",
    };
    let a = i64::from(symmetry.ends_with(['2', '4']));
    let b = i64::from(symmetry.ends_with('4') || symmetry == "D2_+2");
    let mut cells = Cells::default();
    for (x, y) in (0..256).map(|index| (index % 16, index / 16)) {
        let places = [(x, y), (-a - x, -b - y), (x, -b - y), (-a - x, y)];
        for (letter, (column, row)) in quarters.chars().zip(places) {
            let is_live = match letter {
                'S' => bit(16 * y + x),
                'T' => bit(16 * x + y),
                'U' => bit(16 * x.min(y) + x.max(y)),
                'L' => bit(16 * x.max(y) + x.min(y)),
                _ => false,
            };
            if is_live {
                cells.set(Point::new(column, row), true);
            }
        }
    }
    cells
}

#[test]
fn the_hash_fills_the_square_in_reading_order() {
    let cells = soup("gliderport_0", "C1");
    let top_row: String = (0..16).map(|x| if cells.get(Point::new(x, 0)) { '1' } else { '0' }).collect();
    assert_eq!(top_row, "1011101101100010");
}

#[test]
fn every_symmetry_follows_its_recipe() {
    for symmetry in SoupSymmetry::ALL.map(SoupSymmetry::name) {
        for id in ["gliderport_0", "l_abc17", "k_Ünï 5"] {
            assert_eq!(soup(id, symmetry), plain_soup(id, symmetry), "{id} in {symmetry}");
        }
    }
}

#[test]
fn a_symmetry_is_read_in_any_case_or_refused_with_the_list() {
    assert_eq!(" d4_X1".parse::<SoupSymmetry>().unwrap().name(), "D4_x1");
    let refusal = "D3".parse::<SoupSymmetry>().unwrap_err().to_string();
    assert!(refusal.contains("\"D3\"") && refusal.contains("D8_1"), "{refusal}");
}

#[test]
fn a_random_root_is_in_apgsearchs_manner() {
    let root = random_root(std::array::from_fn(|i| 23 * i as u8));
    let letters = root.strip_prefix("k_").unwrap();
    assert!(letters.len() == 12 && letters.bytes().all(|letter| letter.is_ascii_alphanumeric()), "{root}");
}

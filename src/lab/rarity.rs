//! How often Life's soups leave the commonest objects.

use crate::base::count::grouped;

/// How many of a million objects are each of these, in Catagolue's census of B3/S23 without symmetry. The figures are
/// from 2020, when it had counted 1.77 × 10^14 objects.
const PER_MILLION: [(&str, u32); 30] = [
    ("xs4_33", 308_876),
    ("xp2_7", 286_847),
    ("xs6_696", 163_687),
    ("xq4_153", 87_816),
    ("xs7_2596", 48_294),
    ("xs5_253", 44_649),
    ("xs6_356", 30_762),
    ("xs4_252", 9722),
    ("xs8_6996", 9457),
    ("xs7_25ac", 3132),
    ("xp2_7e", 2189),
    ("xs12_g8o653z11", 1589),
    ("xp2_318c", 684),
    ("xs6_25a4", 658),
    ("xs14_g88m952z121", 538),
    ("xs8_69ic", 242),
    ("xs7_178c", 156),
    ("xq4_6frc", 128),
    ("xs8_25ak8", 88),
    ("xs6_39c", 76),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 71),
    ("xs14_69bqic", 44),
    ("xq4_27dee6", 34),
    ("xs8_35ac", 30),
    ("xs9_31ego", 28),
    ("xs8_3pm", 24),
    ("xs10_g8o652z01", 23),
    ("xs6_bd", 21),
    ("xs14_g88b96z123", 21),
    ("xs16_g88m996z1221", 18),
];
/// A soup leaves this many objects on average.
const OBJECTS_PER_SOUP: f64 = 21.8;

/// How rare an object is in soups of Life that have no symmetry.
pub fn rarity(apgcode: &str) -> String {
    let per_soup = |per_million: u32| f64::from(per_million) * OBJECTS_PER_SOUP / 1e6;
    let Some(&(_, per_million)) = PER_MILLION.iter().find(|(code, _)| *code == apgcode) else {
        let (_, least) = PER_MILLION[PER_MILLION.len() - 1];
        return format!("Under 1 in {} soups", rounded(1.0 / per_soup(least)));
    };
    match per_soup(per_million) {
        many @ 0.75.. => format!("About {} in each soup", rounded(many)),
        few => format!("About 1 in {} soups", rounded(1.0 / few)),
    }
}

/// A whole number of two significant digits at most.
fn rounded(number: f64) -> String {
    let unit = 10f64.powi((number.log10() as i32 - 1).max(0));
    grouped(((number / unit).round() * unit) as u128)
}

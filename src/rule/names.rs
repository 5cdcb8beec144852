//! Well-known rules by name.

/// The name and the canonical notation of each well-known rule, the best known first.
pub const NAMED: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Replicator", "B1357/S1357"),
    ("Fredkin", "B1357/S02468"),
    ("Diamoeba", "B35678/S5678"),
    ("Morley", "B368/S245"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Coagulations", "B378/S235678"),
    ("Coral", "B3/S45678"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("Just Friends", "B2-a/S12"),
    ("LongLife", "B345/S5"),
    ("Pedestrian Life", "B38/S23"),
    ("Persian Rug", "B234/S"),
    ("Plow World", "B378/S012345678"),
    ("Stains", "B3678/S235678"),
    ("tlife", "B3/S2-i34q"),
    ("Walled Cities", "B45678/S2345"),
];

/// Other names, each with the name in [`NAMED`] that it stands for.
const ALIASES: &[(&str, &str)] = &[
    ("Conway", "Life"),
    ("Conway's Life", "Life"),
    ("Day and Night", "Day & Night"),
    ("Flakes", "Life without Death"),
    ("Move", "Morley"),
    ("Serviettes", "Persian Rug"),
];

/// The notation for a name, whatever its case, blanks and punctuation.
pub fn notation(name: &str) -> Option<&'static str> {
    let find = |list: &[(&str, &'static str)], name: &str| {
        list.iter().find(|(known, _)| essence(known).eq(essence(name))).map(|(_, meaning)| *meaning)
    };
    find(NAMED, find(ALIASES, name).unwrap_or(name))
}

/// What counts when names are compared: the letters and digits, in lower case.
pub fn essence(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&c| !c.is_ascii_punctuation() && !matches!(c, ' ' | '’')).map(|c| c.to_ascii_lowercase())
}

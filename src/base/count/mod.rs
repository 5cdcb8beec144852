//! Large counts, as people read them and as they type them.

#[cfg(any(test, feature = "cli", feature = "web", feature = "lab"))]
mod typed;

#[cfg(any(test, feature = "cli", feature = "web", feature = "lab"))]
pub use typed::parse;
#[cfg(any(test, feature = "web"))]
pub use typed::parse_coordinate;

/// A number with commas between groups of three digits.
pub fn grouped(number: impl Into<u128>) -> String {
    let mut text = number.into().to_string();
    let mut group_start = text.len();
    while group_start > 3 {
        group_start -= 3;
        text.insert(group_start, ',');
    }
    text
}

/// A number of things, such as "1 soup" or "2,000 soups".
#[cfg(any(test, feature = "cli", feature = "web"))]
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

#[cfg(any(test, feature = "web"))]
pub fn cells(count: u128) -> String {
    counted(count, "cell")
}

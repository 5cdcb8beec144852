//! What a format leaves out of a pattern.

use super::kind::Format;
use super::write::in_two_states;
use crate::base::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// The warnings for a pattern that is written in a format. There are none if the file opens as the same pattern,
/// here and in Golly.
pub fn losses(pattern: &Pattern, format: Format) -> Vec<String> {
    let has_rule_file = pattern.rule.file_text().is_some();
    let is_picture = match format {
        Format::Macrocell if has_rule_file => return vec!["macrocell does not keep the rule file; RLE does".into()],
        Format::Macrocell if pattern.rule.is_larger_than_life() => {
            return vec!["Golly cannot open macrocell under Larger than Life; it opens RLE".into()];
        }
        Format::Rle | Format::Macrocell => return Vec::new(),
        Format::Life106 => false,
        Format::Plaintext | Format::Json => true,
    };
    // A pattern that the format refuses is not written, and so loses nothing.
    let Ok((Pattern { cells, rule, generation, notes }, dropped_markings)) = &in_two_states(pattern, format) else {
        return Vec::new();
    };
    let mut lost = Vec::new();
    if dropped_markings.is_some() {
        lost.push("the markings".into());
    }
    if !is_picture && has_rule_file {
        lost.push("the rule file".into());
    }
    if is_picture && *rule != Rule::default() {
        lost.push(format!("the rule {rule}"));
    }
    if is_picture && cells.bounds().is_some_and(|bounds| bounds.top_left() != Point::default()) {
        lost.push("the position".into());
    }
    if *generation != 0 {
        lost.push("the generation".into());
    }
    if format == Format::Json {
        lost.extend(notes.name.is_some().then(|| "the name".into()));
        lost.extend(notes.author.is_some().then(|| "the author".into()));
        lost.extend((!notes.comments.is_empty()).then(|| "the comments".into()));
    }
    let Some(last) = lost.pop() else { return Vec::new() };
    let list = if lost.is_empty() { last } else { format!("{} or {last}", lost.join(", ")) };
    let mut warnings = vec![format!("{} does not keep {list}; RLE does", format.name())];
    if generation % rule.stride() != 0 {
        warnings
            .push("the background of this B0 rule is live at odd generations, so the file will run differently".into());
    }
    warnings
}

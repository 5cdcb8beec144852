//! Changes a pattern's script, and leaves the rest of its comments as they are.

use std::ops::Range;

use super::commands::Command;
use super::labels::{Label, Style, string_of};
use super::numbers::{distance, written_distance};
use super::playback::{CLOSEST_ZOOM, Cues, Playback};
use super::source::{Replacement, Source};
use super::text::{LONGEST_LABEL, Text};
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Subcells};
use crate::pattern::Notes;

/// A person's own label has this size in pixels at every zoom, so that it can be read on any screen.
const OWN_SIZE: f64 = 16.0;
/// It shows from this many cells a pixel, or from further out if it was put there.
const FARTHEST_ZOOM: f64 = 16.0;
/// It shows up to this many times as far out as it was put.
const ROOM_TO_ZOOM_OUT: f64 = 4.0;

/// Adds a label on a cell. The zoom is the pixels a cell at which it is being put there.
pub fn add_label(notes: &Notes, typed: &str, cell: Point, zoom: f64) -> Result<Notes> {
    let string = Text::default().reworded(checked(typed)?).string();
    let mut notes = notes.clone();
    let commands_of_style = own_style(&notes, zoom);
    append(&mut notes, &commands_of_style);
    let [at, origin] = [cell, notes.label_origin].map(Point::in_subcells);
    let [x, y] = [0, 1].map(|axis| written_distance(at[axis] - origin[axis]));
    let zoom = if zoom >= 1.0 { zoom.round() } else { -zoom.recip().round() };
    append(&mut notes, &[format!("LABEL {x} {y} {zoom} FIXED {string}")]);
    Ok(notes)
}

/// The commands that turn the style in force at the end of a script into that of a person's own labels.
fn own_style(notes: &Notes, zoom: f64) -> Vec<String> {
    let source = Source::of(notes);
    let style = source.commands().iter().fold(Style::default(), |style, command| style.after(command).unwrap_or(style));
    let farthest = (ROOM_TO_ZOOM_OUT / zoom).ceil().max(FARTHEST_ZOOM);
    let needs = [
        (style.size != OWN_SIZE || !style.is_size_fixed, format!("LABELSIZE {OWN_SIZE} FIXED")),
        (style.zooms != Some([farthest.recip(), CLOSEST_ZOOM]), format!("LABELZOOMRANGE -{farthest} {CLOSEST_ZOOM}")),
        (style.opacity != 1.0, "LABELALPHA 1".into()),
        (style.lifetime.is_some(), "LABELT ALL".into()),
        (style.velocity != [0.0; 2], "LABELTRACK FIXED".into()),
    ];
    needs.into_iter().filter_map(|(is_needed, command)| is_needed.then_some(command)).collect()
}

pub fn reword_label(notes: &Notes, index: usize, typed: &str) -> Result<Notes> {
    let typed = checked(typed)?;
    change_label(notes, index, |command| {
        let Some(old) = string_of(command) else { return Vec::new() };
        vec![(old.span.clone(), Text::read(old.text).reworded(typed).string())]
    })
}

pub fn move_label(notes: &Notes, index: usize, by: Subcells) -> Result<Notes> {
    change_label(notes, index, |command| {
        let moved = |axis: usize| {
            let offset = distance(command.word(axis)?)?;
            Some((command.arguments[axis].span.clone(), written_distance(offset + by[axis])))
        };
        (0..2).filter_map(moved).collect()
    })
}

pub fn remove_label(notes: &Notes, index: usize) -> Result<Notes> {
    let mut notes = change_label(notes, index, |command| vec![(span_of(command), String::new())])?;
    drop_empty_sections(&mut notes);
    Ok(notes)
}

/// The index counts the labels of the script from 0.
fn change_label(notes: &Notes, index: usize, change: impl FnOnce(&Command) -> Vec<Replacement>) -> Result<Notes> {
    let source = Source::of(notes);
    let commands = source.commands();
    let mut labels = commands.iter().filter(|command| Label::of(command, [0; 2], Style::default()).is_some());
    let label = labels.nth(index).ok_or_else(|| Error::Invalid("that label is no longer on the board".into()))?;
    Ok(source.replaced(notes, &change(label)))
}

pub fn set_cues(notes: &Notes, cues: Cues) -> Notes {
    let source = Source::of(notes);
    let is_cue = |command: &&Command| ["AUTOSTART", "STOP", "LOOP"].contains(&command.keyword.text);
    let removals: Vec<_> = source.commands().iter().filter(is_cue).map(|cue| (span_of(cue), String::new())).collect();
    let mut notes = source.replaced(notes, &removals);
    drop_empty_sections(&mut notes);

    let mut commands = Vec::new();
    commands.extend(cues.autostarts.then(|| "AUTOSTART".to_string()));
    commands.extend(cues.stop_at.map(|generation| format!("STOP {generation}")));
    // A `TRACKLOOP` may still be there.
    if cues.loop_at != Playback::of(&notes).cues.loop_at {
        commands.push(cues.loop_at.map_or("LOOP OFF".into(), |generation| format!("LOOP {generation}")));
    }
    append(&mut notes, &commands);
    notes
}

/// The text without the blanks round it, if it will do for a label.
fn checked(typed: &str) -> Result<&str> {
    let typed = typed.trim();
    if typed.is_empty() {
        return Err(Error::Invalid("a label needs some text".into()));
    }
    if typed.chars().count() > LONGEST_LABEL {
        return Err(Error::Limit(format!("a label may have at most {LONGEST_LABEL} characters")));
    }
    Ok(typed)
}

/// The bytes of a label or a cue. A string that follows it is a waypoint's message, and no part of it.
fn span_of(command: &Command) -> Range<usize> {
    let Command { keyword, arguments } = command;
    let last =
        if keyword.is("LABEL") { string_of(command) } else { arguments.first().filter(|token| !token.is_string) };
    keyword.span.start..last.unwrap_or(keyword).span.end
}

/// Adds a line with a section of some commands, if there are any.
fn append(notes: &mut Notes, commands: &[String]) {
    if !commands.is_empty() {
        notes.comments.push(format!("[[ {} ]]", commands.join(" ")));
    }
}

fn drop_empty_sections(notes: &mut Notes) {
    notes.comments.retain(|line| !line.split_whitespace().eq(["[[", "]]"]));
}

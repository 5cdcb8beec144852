//! Reads a `@TABLE` section: three settings, and then variables and transitions in any order.

use super::fault::Checked;
use super::ring::{LineOrders, RINGS, Ring};
use super::sections::{Line, Section};
use super::table::{MOST_INPUTS, RuleTable, TableLine, Variable};
use crate::base::quote::quoted;

/// The most transitions in a table, and the most variables. With 256 states, the index then takes 72 MiB.
const MOST_LINES: usize = 1 << 18;
/// With up to this many states, a transition may be written as digits with nothing between them.
const MOST_STATES_IN_DIGITS: u32 = 10;

pub fn read(section: &Section) -> Checked<RuleTable> {
    let mut settings = Settings::default();
    let mut lines = section.lines.iter().map(|line| line.without_comment()).peekable();
    while let Some(line) = lines.next_if(|line| line.text.contains(':')) {
        settings.read(line)?;
    }
    let Settings { states: Some(states), ring: Some(ring), symmetry: Some(symmetry) } = settings else {
        let line = lines.next().unwrap_or(section.heading);
        return Err(
            line.fault("expected n_states, neighborhood and symmetries, each with a colon, at the top of the @TABLE")
        );
    };
    let numbers = (0..states).map(|state| Variable::new(vec![state as u8]));
    let mut reader = Reader { states, ring, variables: numbers.collect(), names: Default::default() };
    let mut transitions = Vec::new();
    for line in lines {
        if transitions.len().max(reader.variables.len()) >= MOST_LINES {
            return Err(line.fault(format!("the table is over the limit of {MOST_LINES} transitions or variables")));
        }
        match line.words("={,}")[..] {
            ["var", name, ref values @ ..] => reader.define(line, name, values)?,
            _ if line.text.contains(':') => {
                return Err(
                    line.fault("found a setting below the top of the @TABLE, expected a variable or a transition")
                );
            }
            _ => transitions.push(reader.transition(line)?),
        }
    }
    Ok(RuleTable::new(states, ring, symmetry, reader.variables, transitions))
}

#[derive(Default)]
struct Settings {
    states: Option<u32>,
    ring: Option<&'static Ring>,
    symmetry: Option<LineOrders>,
}

impl Settings {
    fn read(&mut self, line: Line) -> Checked<()> {
        let expected = |found: &str, choices: &[&str]| {
            line.fault(format!("found {}, expected one of {}", quoted(found), choices.join(", ")))
        };
        if let Some(states) = line.value_of("n_states") {
            self.states = Some(line.number_in(states, "a number of states", 2, 256)?);
        } else if let Some(name) = line.value_of("neighborhood").or(line.value_of("neighbourhood")) {
            let ring = RINGS.iter().find(|ring| ring.name.eq_ignore_ascii_case(name));
            self.ring = Some(ring.ok_or_else(|| expected(name, &RINGS.each_ref().map(|ring| ring.name)))?);
            self.symmetry = None;
        } else if let Some(name) = line.value_of("symmetries") {
            let ring = self.ring.ok_or_else(|| line.fault("expected neighborhood before symmetries"))?;
            self.symmetry = Some(ring.symmetry(name).ok_or_else(|| expected(name, ring.symmetries))?);
        } else {
            return Err(expected(line.text, &["n_states", "neighborhood", "symmetries"]));
        }
        Ok(())
    }
}

struct Reader<'a> {
    states: u32,
    ring: &'static Ring,
    /// The states come first, each at the place of its number.
    variables: Vec<Variable>,
    /// The place of the latest variable with each name.
    names: rustc_hash::FxHashMap<&'a str, u32>,
}

impl<'a> Reader<'a> {
    /// The place of the variable that a word names.
    fn variable(&self, line: Line, word: &str) -> Checked<u32> {
        match self.names.get(word) {
            Some(&variable) => Ok(variable),
            None => line.number_in(word, "a variable that is defined above, or a state", 0, self.states - 1),
        }
    }

    fn define(&mut self, line: Line, name: &'a str, words: &[&str]) -> Checked<()> {
        let mut values = Vec::new();
        for word in words {
            for &value in &self.variables[self.variable(line, word)? as usize].values {
                if !values.contains(&value) {
                    values.push(value);
                }
            }
        }
        if values.is_empty() {
            return Err(line
                .fault(format!("the variable {} has no states; expected a list, as in var a={{0,1}}", quoted(name))));
        }
        self.names.insert(name, self.variables.len() as u32);
        self.variables.push(Variable::new(values));
        Ok(())
    }

    fn transition(&self, line: Line) -> Checked<TableLine> {
        let mut words = line.words(",");
        if self.states <= MOST_STATES_IN_DIGITS && self.names.is_empty() && !line.text.contains(',') {
            words = line.text.matches(|digit: char| !digit.is_whitespace()).collect();
        }
        let size = self.ring.cells.len();
        let Some(words) = words.get(..size + 2) else {
            let expected = format!("{}: the cell, its {size} neighbours and the result", size + 2);
            return Err(line.fault(format!(
                "found {} entries in {}, expected {expected}",
                words.len(),
                quoted(line.text)
            )));
        };
        let mut inputs = [0; MOST_INPUTS];
        for (input, word) in inputs.iter_mut().zip(&words[..=size]) {
            *input = self.variable(line, word)?;
        }
        let result = self.variable(line, words[size + 1])?;
        let has_choice = |variable: u32| self.variables[variable as usize].values.len() > 1;
        if has_choice(result) && !inputs.contains(&result) {
            let name = quoted(words[size + 1]);
            return Err(
                line.fault(format!("the result {name} could be any of its states, as it is not among the inputs"))
            );
        }
        // The name that is first in ASCII varies fastest, so it goes last.
        let mut repeated: Vec<&str> = Vec::new();
        for (i, word) in words[..=size].iter().enumerate() {
            if has_choice(inputs[i]) && words[i + 1..].contains(word) && !repeated.contains(word) {
                repeated.insert(repeated.partition_point(|other| other > word), word);
            }
        }
        Ok(TableLine { inputs, result, bound: repeated.into_iter().map(|name| self.names[name]).collect() })
    }
}

//! What each state is called.

use crate::rule::built_in::Kind;
use crate::rule::built_in::von_neumann::Arrow;
use crate::rule::definition::Rule;
use crate::rule::file::sections::Section;
use crate::rule::marked::Ending;
use crate::rule::transition::Transition;

// Each of these lists starts at state 0, and its names are parted by commas. History has the first seven of Super.
const SUPER: &str = "Dead,Alive,Trail,Marked alive,Marked dead,Alive at the start,Wall,Second marked alive,\
    Second marked dead,First colour alive,First colour trail,Second colour alive,Second colour trail,\
    Alive with no trail,Label that fades,Third colour alive,Label that wears away,Fourth colour alive,Cycling label 1,\
    Fifth colour alive,Cycling label 2,Sixth colour alive,Cycling label 3,Seventh colour alive,Hidden label,\
    Eighth colour alive";
const INVESTIGATOR: &str = "Dead,Alive,Live killer,Dead killer,Fixed alive,Fixed dead,Blinking killer (alive),\
    Blinking killer (dead),Live spawner,Dead spawner,Blinker (alive),Blinker (dead),Blinking spawner (alive),\
    Blinking spawner (dead),Toggler,Passive alive,Passive killer,Alive to the dead,Alive to the living,\
    Blinking (alive to the dead),Blinking (alive to the living)";
const WIRE_WORLD: &str = "Empty,Electron head,Electron tail,Wire";
const LANGTONS_ANT: &str = "Dark,Light,Ant north on dark,Ant east on dark,Ant south on dark,Ant west on dark,\
    Ant north on light,Ant east on light,Ant south on light,Ant west on light";
const CONFLUENTS: [&str; 7] = [
    "Confluent",
    "Confluent about to emit",
    "Confluent emitting",
    "Confluent emitting twice",
    "Crossing emitting sideways",
    "Crossing emitting up and down",
    "Crossing emitting both ways",
];

impl Rule {
    /// The name of each state from 0 on. A rule file's names are the user's text: escape them wherever they are shown.
    pub fn state_names(&self) -> Vec<String> {
        let states = || (0..self.states()).map(|state| state as u8);
        let numbered = |state: u8| if state == 0 { "Empty".into() } else { format!("State {state}") };
        let listed = match self.transition() {
            Transition::TwoState(_) | Transition::Generations(_) | Transition::Range(_) => {
                return states().map(|state| of_generations(state, self.states())).collect();
            }
            Transition::File(file) => return of_file(file.text(), states().map(numbered).collect()),
            Transition::Marked(marked) if marked.ending == Ending::Investigator => INVESTIGATOR,
            Transition::Marked(_) => SUPER,
            Transition::BuiltIn(built_in) => match built_in.kind {
                Kind::WireWorld => WIRE_WORLD,
                Kind::LangtonsAnt => LANGTONS_ANT,
                Kind::EdRep => return states().map(numbered).collect(),
                Kind::VonNeumann => return states().map(of_von_neumann).collect(),
            },
        };
        listed.split(',').take(self.states() as usize).map(String::from).collect()
    }
}

fn of_generations(state: u8, states: u32) -> String {
    match state {
        0 => "Dead".into(),
        1 => "Alive".into(),
        _ if states == 3 => "Dying".into(),
        _ => format!("Dying {}", state - 1),
    }
}

fn of_von_neumann(state: u8) -> String {
    match (state, Arrow::of(state)) {
        (_, Some(Arrow { direction, is_special, is_excited })) => {
            let kind = if is_special { "Special" } else { "Ordinary" };
            let way = ["east", "north", "west", "south"][usize::from(direction)];
            format!("{kind} arrow {way}{}", if is_excited { ", excited" } else { "" })
        }
        (0, _) => "Ground".into(),
        (1..=8, _) => format!("Under construction {state}"),
        _ => CONFLUENTS[usize::from(state) - 25].into(),
    }
}

/// Some names, with those that a `@NAMES` section gives in their place.
fn of_file(text: &str, mut names: Vec<String>) -> Vec<String> {
    for line in Section::find(text, &["@NAMES"]).map_or(Vec::new(), |section| section.lines) {
        if let Some((state, name)) = line.text.split_once(char::is_whitespace)
            && let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state))
        {
            *slot = name.trim_start().into();
        }
    }
    names
}

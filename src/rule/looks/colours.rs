//! The colour of each state. Where people know a rule from Golly, its states have the colours that they have there.

use crate::rule::built_in::Kind;
use crate::rule::definition::Rule;
use crate::rule::file::sections::Section;
use crate::rule::marked::Ending;
use crate::rule::transition::Transition;

/// Red, green and blue.
pub type Colour = [u8; 3];

const RED: Colour = [255, 0, 0];
const YELLOW: Colour = [255, 255, 0];

// Each of these lists starts at state 1.
const HISTORY: &[u32] = &[0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060];
const SUPER: &[u32] = &[
    0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080, 0x00bfff, 0x004080, 0x40e0d0,
    0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1,
    0x00ff7f, 0x010101, 0xff007f,
];
const INVESTIGATOR: &[u32] = &[
    0x00ec5b, 0x00c0fe, 0xfe0000, 0xfefefe, 0x4b4b4b, 0xef29fe, 0x400080, 0xfee600, 0x968000, 0x82c800, 0x007828,
    0xfe8c00, 0x8c4600, 0x0000fe, 0xc0c0c0, 0x808080, 0xfe708c, 0xae00a8, 0x00987f, 0x00493b,
];
const WIRE_WORLD: &[u32] = &[0x3b9cff, 0xffffff, 0xd9822b];
const LANGTONS_ANT: &[u32] =
    &[0xd8dee6, 0xff4040, 0xff4040, 0xff4040, 0xff4040, 0xffb030, 0xffb030, 0xffb030, 0xffb030];
const ED_REP: &[u32] = &[0xff5a4f, 0xffa63d, 0xffe45c, 0x5fd068, 0x4aa8ff, 0xb07cff];
const VON_NEUMANN: &[u32] = &[
    0xff0000, 0xff2800, 0xff5000, 0xff7800, 0xffa000, 0xffc000, 0xffe000, 0xffff00, 0x6a6aff, 0x7878ff, 0x6060f0,
    0x8888ff, 0x20c020, 0x30d030, 0x18b018, 0x48e048, 0xff3838, 0xff4c4c, 0xf02828, 0xff6060, 0xc040ff, 0xcc58ff,
    0xb030f0, 0xd870ff, 0x00ff80, 0xff8040, 0xffff80, 0x20d8d8, 0x18b0b0, 0x189c9c, 0x148888,
];

impl Rule {
    /// The colour of each state from 1 on. They are made for a dark background.
    pub(super) fn colours(&self) -> Vec<Colour> {
        let count = self.states() as usize - 1;
        let listed = match self.transition() {
            Transition::TwoState(_) | Transition::Generations(_) => return gradient(RED, YELLOW, count),
            Transition::Range(_) => return gradient(YELLOW, RED, count),
            Transition::File(file) => return of_file(file.text(), count).0,
            Transition::Marked(marked) => match marked.ending {
                Ending::History => HISTORY,
                Ending::Super => SUPER,
                Ending::Investigator => INVESTIGATOR,
            },
            Transition::BuiltIn(built_in) => match built_in.kind {
                Kind::WireWorld => WIRE_WORLD,
                Kind::LangtonsAnt => LANGTONS_ANT,
                Kind::EdRep => ED_REP,
                Kind::VonNeumann => VON_NEUMANN,
            },
        };
        listed[..count].iter().map(|&colour| [(colour >> 16) as u8, (colour >> 8) as u8, colour as u8]).collect()
    }

    /// The colour of state 0, if a rule file gives one.
    pub(super) fn background(&self) -> Option<Colour> {
        of_file(self.file_text()?, self.states() as usize - 1).1
    }
}

/// Colours at even steps from one to another, rounded half up.
fn gradient(first: Colour, last: Colour, count: usize) -> Vec<Colour> {
    let steps = (count - 1).max(1);
    let mixed = |step: usize, part: usize| {
        let sum = usize::from(first[part]) * (steps - step) + usize::from(last[part]) * step;
        ((2 * sum + steps) / (2 * steps)) as u8
    };
    (0..count).map(|step| [mixed(step, 0), mixed(step, 1), mixed(step, 2)]).collect()
}

/// The colours from state 1 on, and that of state 0, as a `@COLORS` section leaves them.
fn of_file(text: &str, count: usize) -> (Vec<Colour>, Option<Colour>) {
    let mut colours = gradient(RED, YELLOW, count);
    let mut background = None;
    for line in Section::find(text, &["@COLORS"]).map_or(Vec::new(), |section| section.lines) {
        let numbers: Vec<u8> = line.words(",").into_iter().map_while(|word| word.parse().ok()).collect();
        match numbers[..] {
            [r1, g1, b1, r2, g2, b2, ..] => colours = gradient([r1, g1, b1], [r2, g2, b2], count),
            [0, red, green, blue, ..] => background = Some([red, green, blue]),
            [state, red, green, blue, ..] if usize::from(state) <= count => {
                colours[usize::from(state) - 1] = [red, green, blue]
            }
            _ => {}
        }
    }
    (colours, background)
}

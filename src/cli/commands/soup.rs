//! `life soup`: writes a random pattern.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::base::count;
use crate::base::error::Error;
use crate::base::geometry::Rect;
use crate::cli::input;
use crate::cli::output::Output;
use crate::cli::rules::RuleOptions;
use crate::pattern::{Notes, Pattern, soup};
use crate::rule::Rule;
use crate::search::{SoupSymmetry, soup_pattern};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  life soup 16x16 | life run - -g 1000
  life soup 256x256 --seed 1 --rule B3/S23:T256,256 -o torus.rle
  life soup --id k_abc123 --symmetry D8_1    A soup of `life search` or of apgsearch")]
pub struct Arguments {
    /// Width and height, as in 64x64; the soup is centred on the origin
    #[arg(value_name = "WxH", value_parser = parse_size, default_value = "16x16")]
    size: (u64, u64),
    /// The soup that has this id in a search
    #[arg(long, conflicts_with_all = ["density", "seed"], allow_hyphen_values = true)]
    id: Option<String>,
    /// A soup of a search in this symmetry, as in C2_4 or D8_1 [default: C1, which is none]
    #[arg(long, value_name = "S", conflicts_with = "density")]
    symmetry: Option<SoupSymmetry>,
    /// The chance, from 0 to 1, that a cell is live
    #[arg(long, value_name = "P", default_value_t = 0.5, allow_negative_numbers = true, value_parser = parse_density)]
    density: f64,
    /// The same seed gives the same soup [default: a random one, noted in a comment]
    #[arg(long, value_name = "N", value_parser = count::parse)]
    seed: Option<u64>,
    /// The rule, as in B36/S23, HighLife or B3/S23:T64,64
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    #[command(flatten)]
    rule_options: RuleOptions,
    /// Write the pattern in the format that the extension names; - prints RLE
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
}

fn parse_size(text: &str) -> Result<(u64, u64), Error> {
    let sides = text.split_once(['x', 'X', '×']);
    let (width, height) = sides.ok_or_else(|| Error::Invalid("expected a width and a height, as in 64x64".into()))?;
    match (count::parse(width)?, count::parse(height)?) {
        (0, _) | (_, 0) => Err(Error::Invalid("each side must be at least 1".into())),
        size => Ok(size),
    }
}

fn parse_density(text: &str) -> Result<f64, Error> {
    let density = text.parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or_else(|| Error::Invalid("expected a number from 0 to 1".into()))
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let Arguments { size: (width, height), density, .. } = *arguments;
    let output = Output::new(&arguments.output)?;
    let rule = arguments.rule_options.beside(None)?.resolve(&arguments.rule, None)?;
    if arguments.id.is_some() || arguments.symmetry.is_some() {
        return output.write(&input::apply_rule(soup_of_search(arguments)?, rule));
    }
    let seed = input::seed(arguments.seed)?;
    let cells = soup(Rect::centred(width, height), density, seed)?;
    let recipe = format!("life soup {width}x{height} --density {density} --seed {seed}");
    let notes = Notes { comments: vec![recipe], ..Notes::default() }.into();
    output.write(&input::apply_rule(Pattern { cells, notes, ..Pattern::default() }, rule))
}

/// Without an id, one is made from the seed.
fn soup_of_search(arguments: &Arguments) -> Result<Pattern> {
    ensure!(arguments.size == (16, 16), "a soup with an id or a symmetry is made of 16x16 cells; leave the size out");
    let id = match &arguments.id {
        Some(id) => id.clone(),
        None => format!("seed_{}", input::seed(arguments.seed)?),
    };
    Ok(soup_pattern(&id, arguments.symmetry.unwrap_or_default(), Rule::default()))
}

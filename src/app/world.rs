//! Rules and grids, as the page's pickers have them.

use crate::base::count::grouped;
use crate::base::error::{Error, Result};
use crate::pattern::Pattern;
use crate::protocol::{CountsStatus, RuleStatus, World, WorldKind};
use crate::rule::{Edges, Grid, Neighbourhood, Rule};

/// The rule that a notation names, on the grid of the current one.
pub fn with_base(current: &Rule, notation: &str) -> Result<Rule> {
    Ok(notation.parse::<Rule>()?.with_grid(current.grid()))
}

/// The current rule with other counts of neighbours at which cells are born and survive, each as a bit mask.
pub fn with_counts(current: &Rule, birth: u16, survival: u16) -> Result<Rule> {
    let neighbourhood = current.counts().map_or(Neighbourhood::Moore, |counts| counts.neighbourhood);
    with_base(current, &format!("B{}/S{}{}", digits(birth), digits(survival), neighbourhood.letter()))
}

fn digits(mask: u16) -> String {
    let counts = (0..=8).filter(|count| mask >> count & 1 == 1);
    counts.map(|count| char::from(b'0' + count)).collect()
}

/// The current rule on another grid.
pub fn with_world(current: &Rule, World { kind, width, height }: World) -> Result<Rule> {
    let edges = match kind {
        WorldKind::Plane => return Ok(current.with_grid(Grid::default())),
        WorldKind::Board => Edges::Dead,
        WorldKind::Torus => Edges::TORUS,
        WorldKind::Klein => Edges::Klein { reverses_x: false, shifted: false },
        WorldKind::CrossSurface => Edges::CrossSurface,
        WorldKind::Sphere => Edges::Sphere,
    };
    let height = if edges == Edges::Sphere { width } else { height };
    let sides = 1..=Grid::MAX_SIDE;
    if !sides.contains(&width) || !sides.contains(&height) {
        let most = grouped(Grid::MAX_SIDE.into());
        return Err(Error::Invalid(format!("a side of the world must be from 1 to {most} cells")));
    }
    Ok(current.with_grid(Grid { width, height, edges }))
}

/// A pattern under another rule. Cells that would miss its grid are moved to the middle, and any still off it go.
pub fn carried_over(mut pattern: Pattern, rule: Rule) -> Pattern {
    if let Some(grid) = rule.grid().rect()
        && let Some(bounds) = pattern.cells.bounds()
        && !grid.encloses(bounds)
    {
        let middle = bounds.middle(1, 1);
        pattern.cells = pattern.cells.translated(-i128::from(middle.left), -i128::from(middle.top));
    }
    pattern.with_rule(rule)
}

pub fn rule_status(rule: &Rule) -> RuleStatus {
    let counts = rule.counts().map(|counts| CountsStatus {
        birth: counts.birth,
        survival: counts.survival,
        neighbours: counts.neighbourhood.size(),
    });
    RuleStatus { notation: rule.to_string(), name: rule.name(), counts, world: world_of(rule.grid()) }
}

fn world_of(grid: Grid) -> World {
    let kind = match grid.edges {
        Edges::Dead if grid.rect().is_none() => WorldKind::Plane,
        Edges::Dead => WorldKind::Board,
        Edges::Torus { .. } => WorldKind::Torus,
        Edges::Klein { .. } => WorldKind::Klein,
        Edges::CrossSurface => WorldKind::CrossSurface,
        Edges::Sphere => WorldKind::Sphere,
    };
    World { kind, width: grid.width, height: grid.height }
}

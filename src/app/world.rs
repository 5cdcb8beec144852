//! Rules and grids, as the page's pickers have them.

use super::causes::{WHY_UNEXPLAINED, explained_table};
use super::shelf::Shelf;
use crate::base::count::grouped;
use crate::base::error::{Error, Result};
use crate::pattern::Pattern;
use crate::protocol::{CountsStatus, NamedRule, RuleStatus, World, WorldKind};
use crate::rule::{Edges, Grid, NAMED, NO_RULE_FILES, Neighbourhood, Rule, file_name};

/// A new world has this width and height, unless the cells need more.
const USUAL_SIDES: [u32; 2] = [64, 48];
/// A side that is made to hold the cells is longer than they are by at least this many, and a multiple of ten.
const SPARE_CELLS: u64 = 32;

/// The rule that the user has typed. What the text leaves out, before or after the colon, stays as it is.
pub fn typed(current: &Rule, notation: &str, shelf: &Shelf) -> Result<Rule> {
    let named = shelf.typed(notation, current)?;
    match notation.trim().find(':') {
        None => on_grid(&named, current.grid()),
        Some(0) => on_grid(current, named.grid()),
        Some(_) => Ok(named),
    }
}

/// The rule that a notation names, on the grid of the current one.
pub fn with_base(current: &Rule, notation: &str, shelf: &Shelf) -> Result<Rule> {
    on_grid(&shelf.picked(notation, current)?, current.grid())
}

fn on_grid(rule: &Rule, grid: Grid) -> Result<Rule> {
    Ok(rule.with_grid(rule.fitted(grid).map_err(Error::Invalid)?))
}

/// The current rule with other counts of neighbours at which cells are born and survive, each as a bit mask.
pub fn with_counts(current: &Rule, birth: u16, survival: u16) -> Result<Rule> {
    let neighbourhood = current.counts().map_or(Neighbourhood::Moore, |counts| counts.neighbourhood);
    with_base(
        current,
        &format!("B{}/S{}{}", digits(birth), digits(survival), neighbourhood.letter()),
        &Shelf::default(),
    )
}

fn digits(mask: u16) -> String {
    let counts = (0..=8).filter(|count| mask >> count & 1 == 1);
    counts.map(|count| char::from(b'0' + count)).collect()
}

/// A pattern's rule on a grid of another shape, which drops none of its cells. Finite sides keep their lengths.
pub fn with_shape(pattern: &Pattern, kind: WorldKind) -> Result<Rule> {
    let grid = pattern.rule.grid();
    let extents = pattern.cells.bounds().map_or([0; 2], |bounds| [bounds.width(), bounds.height()]);
    let width = if grid.width > 0 { grid.width } else { side_to_hold(extents[0], USUAL_SIDES[0]) };
    let height = if grid.height > 0 { grid.height } else { side_to_hold(extents[1], USUAL_SIDES[1]) };
    let width = if kind == WorldKind::Sphere { width.max(height) } else { width };
    with_world(&pattern.rule, World { kind, width, height })
}

/// The usual side if it leaves a dead cell at each end of the live ones, and otherwise a longer one.
fn side_to_hold(extent: u64, usual: u32) -> u32 {
    if extent + 2 <= usual.into() {
        return usual;
    }
    u32::try_from((extent + SPARE_CELLS).next_multiple_of(10)).unwrap_or(u32::MAX)
}

/// The current rule on another grid. A grid that only changes its size keeps its shift and its twist.
pub fn with_world(current: &Rule, World { kind, width, height }: World) -> Result<Rule> {
    let edges = match kind {
        WorldKind::Plane => return Ok(current.on_plane()),
        _ if kind == world_of(current.grid()).kind => current.grid().edges,
        WorldKind::Board => Edges::Dead,
        WorldKind::Torus => Edges::TORUS,
        WorldKind::Klein => Edges::Klein { reverses_x: false, shifted: false },
        WorldKind::CrossSurface => Edges::CrossSurface,
        WorldKind::Sphere => Edges::Sphere,
    };
    let height = if edges == Edges::Sphere { width } else { height };
    let sides = 1..=Grid::MAX_SIDE;
    if !sides.contains(&width) || !sides.contains(&height) {
        let most = grouped(Grid::MAX_SIDE);
        return Err(Error::Invalid(format!("a side of the world must be from 1 to {most} cells")));
    }
    // Reading the notation back fits a shift to the new sides.
    let read_back: Rule = Rule::default().with_grid(Grid { width, height, edges }).to_string().parse()?;
    on_grid(current, read_back.grid())
}

/// A pattern under another rule. Cells that would miss its grid are moved to the middle, and any still off it go.
pub fn carried_over(mut pattern: Pattern, rule: Rule) -> Pattern {
    if let Some(grid) = rule.grid().rect()
        && let Some(bounds) = pattern.cells.bounds()
        && !grid.encloses(bounds)
    {
        let middle = bounds.middle(1, 1);
        pattern.move_to(pattern.cells.translated(-i128::from(middle.left), -i128::from(middle.top)));
    }
    pattern.with_rule(rule)
}

/// The well-known rules, with those of one family together.
pub fn named_rules() -> Result<Vec<NamedRule>> {
    let with_family =
        |&(name, notation)| Ok(NamedRule { name, family: Rule::resolve(notation, NO_RULE_FILES)?.family() });
    NAMED.iter().map(with_family).collect()
}

pub fn rule_status(rule: &Rule) -> RuleStatus {
    let counts = rule.counts().map(|counts| CountsStatus {
        birth: counts.birth,
        survival: counts.survival,
        neighbours: counts.neighbourhood.size(),
    });
    RuleStatus {
        notation: rule.to_string(),
        name: rule.name(),
        counts,
        world: world_of(rule.grid()),
        file: rule.file_text().and(file_name(rule.base())),
        why_unexplained: explained_table(rule).is_none().then_some(WHY_UNEXPLAINED),
        states: rule.states(),
    }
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{test, *};

    fn rule(notation: &str) -> Rule {
        notation.parse().unwrap()
    }

    #[test]
    fn what_a_typed_rule_leaves_out_stays() {
        let typed = |text| typed(&rule("B36/S23:T30,20"), text, &Shelf::default()).unwrap().to_string();
        assert_eq!(typed("Seeds"), "B2/S:T30,20");
        assert_eq!(typed("Seeds:P9,9"), "B2/S:P9,9");
        assert_eq!(typed("Seeds:P0,0"), "B2/S");
        assert_eq!(typed(" :S9"), "B36/S23:S9");
    }

    #[test]
    fn choosing_a_shape_drops_no_cell() {
        use WorldKind::*;
        let kinds = prop::sample::select(vec![Plane, Board, Torus, Klein, CrossSurface, Sphere]);
        let grids = prop::sample::select(vec!["", ":T0,90", ":P500,70", ":K30*,400"]);
        let corners = [-300..300i64, -300..300, -300..300, -300..300];
        check(200, (kinds, grids, corners), |(kind, grid, [x, y, far_x, far_y])| {
            let glider_at = |x: i64, y: i64| picture(GLIDER).translated(x.into(), y.into());
            let cells = glider_at(x, y).overlaid(&glider_at(far_x, far_y));
            let before = Pattern::new(cells, rule(&format!("B3/S23{grid}")));
            let after = carried_over(before.clone(), with_shape(&before, kind.clone()).unwrap());
            assert_eq!(world_of(after.rule.grid()).kind, kind);
            assert_eq!(after.cells.population(), before.cells.population());
        });
    }

    #[test]
    fn a_new_size_keeps_the_shift_and_the_twist() {
        let resized = |notation, kind| with_world(&rule(notation), World { kind, width: 8, height: 6 }).unwrap();
        assert_eq!(resized(":T30+11,20", WorldKind::Torus), rule(":T8+3,6"));
        assert_eq!(resized(":K30*,20", WorldKind::Klein), rule(":K8*,6"));
        assert_eq!(resized(":K30*,20", WorldKind::Torus), rule(":T8,6"));
    }
}

//! The choice of rule and grid.

use super::App;
use crate::base::count;
use crate::base::error::{Error, Result};
use crate::history::Run;
use crate::protocol::{CountsStatus, Reply, RuleStatus, World, WorldKind};
use crate::rule::{Edges, Grid, Neighbourhood, Rule};

impl App {
    /// Changes the rule and keeps the grid.
    pub(super) fn set_base_rule(&mut self, notation: &str) -> Result<Reply> {
        self.set_rule(notation.parse::<Rule>()?.with_grid(self.rule().grid()))
    }

    /// Sets the counts of neighbours at which cells are born and survive, each as a bit mask.
    pub(super) fn set_counts(&mut self, birth: u16, survival: u16) -> Result<Reply> {
        let neighbourhood = self.rule().counts().map_or(Neighbourhood::Moore, |counts| counts.neighbourhood);
        let digits =
            |mask: u16| (0..9).filter(|n| mask >> n & 1 == 1).map(|n| char::from(b'0' + n)).collect::<String>();
        self.set_base_rule(&format!("B{}/S{}{}", digits(birth), digits(survival), neighbourhood.letter()))
    }

    pub(super) fn set_world(&mut self, world: World) -> Result<Reply> {
        self.set_rule(self.rule().with_grid(world.grid()?))
    }

    /// Keeps the cells, moving them to the middle of a grid that they would miss. They become the seed.
    pub(super) fn set_rule(&mut self, rule: Rule) -> Result<Reply> {
        self.settle_workbench()?;
        if rule == *self.rule() {
            return Ok(Reply::Done);
        }
        let (mut pattern, new_grid) = (self.player.universe().pattern(), rule.grid() != self.rule().grid());
        let population = pattern.cells.population();
        if let Some((grid, bounds)) = rule.grid().rect().zip(pattern.cells.bounds())
            && !grid.encloses(bounds)
        {
            let middle = bounds.middle(1, 1);
            pattern.cells = pattern.cells.translated(-i128::from(middle.left), -i128::from(middle.top));
        }
        let pattern = pattern.with_rule(rule);
        let lost = population - pattern.cells.population();
        let is_edited = self.workbench.is_edited;
        self.start_run(Run::new(pattern));
        self.workbench.is_edited = is_edited;
        if new_grid {
            self.fit();
        }
        Ok(match lost {
            0 => Reply::Done,
            _ => Reply::Note(format!(
                "Cells outside the new world were dropped: {}. Undo brings them back.",
                count::grouped(lost)
            )),
        })
    }
}

impl RuleStatus {
    pub(super) fn of(rule: &Rule) -> Self {
        let counts = rule.counts().map(|counts| CountsStatus {
            birth: counts.birth,
            survival: counts.survival,
            neighbours: counts.neighbourhood.size(),
        });
        Self { notation: rule.to_string(), name: rule.name(), counts, world: World::of(rule.grid()) }
    }
}

impl World {
    fn of(grid: Grid) -> Self {
        let kind = match grid.edges {
            Edges::Dead if grid.rect().is_none() => WorldKind::Plane,
            Edges::Dead => WorldKind::Board,
            Edges::Torus { .. } => WorldKind::Torus,
            Edges::Klein { .. } => WorldKind::Klein,
            Edges::CrossSurface => WorldKind::CrossSurface,
            Edges::Sphere => WorldKind::Sphere,
        };
        Self { kind, width: grid.width, height: grid.height }
    }

    fn grid(self) -> Result<Grid> {
        let Self { kind, width, mut height } = self;
        let edges = match kind {
            WorldKind::Plane => return Ok(Grid::default()),
            WorldKind::Board => Edges::Dead,
            WorldKind::Torus => Edges::TORUS,
            WorldKind::Klein => Edges::Klein { reverses_x: false, shifted: false },
            WorldKind::CrossSurface => Edges::CrossSurface,
            WorldKind::Sphere => {
                height = width;
                Edges::Sphere
            }
        };
        if [width, height].iter().any(|side| !(1..=Grid::MAX_SIDE).contains(side)) {
            let most = count::grouped(Grid::MAX_SIDE.into());
            return Err(Error::Invalid(format!("a side of the world must be from 1 to {most} cells")));
        }
        Ok(Grid { width, height, edges })
    }
}

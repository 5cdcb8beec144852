//! The ash that the fast path has found.

use super::catalogue::{Catalogue, Piece};
use crate::analysis::settling::motion::Motion;
use crate::analysis::settling::periodic::{Periodic, predict};
use crate::analysis::settling::settled::Settled;
use crate::base::geometry::Point;
use crate::pattern::Pattern;
use crate::search::general::Analyses;
use crate::search::object::Ending;
use crate::search::report::Report;

/// Pieces that are the whole of a soup's run from a generation on.
pub struct Ash<'a> {
    pub(super) catalogue: &'a Catalogue,
    pub(super) pieces: &'a [Piece],
    pub(super) generation: u64,
}

impl Ash<'_> {
    pub fn count_into(&self, report: &mut Report, soup: u64) {
        for i in 0..self.pieces.len() {
            let objects = &self.catalogue.shape(&self.pieces[i]).objects;
            for kind in 0..objects.len() {
                report.add_objects(soup, &objects[kind]);
            }
        }
    }

    /// A lifespan and a population that the true ones do not pass. They cost nothing to find.
    pub fn latest_ending(&self) -> Ending {
        let mut population = 0;
        for i in 0..self.pieces.len() {
            population += self.catalogue.shape(&self.pieces[i]).most_cells;
        }
        Ending { lifespan: self.generation, population }
    }

    /// The true ending, which is found by running the soup again.
    pub fn ending(&self, soup: Pattern, analyses: &mut Analyses) -> Option<Ending> {
        let settled = Settled::known(self.parts(&soup), self.generation);
        analyses.run(async move |meter| {
            let lifespan = settled.since(meter, &soup).await?;
            let population = predict(meter, &settled.parts, lifespan).await?.population() as u64;
            Ok(Ending { lifespan, population })
        })
    }

    /// The pieces, gathered by their motions.
    fn parts(&self, soup: &Pattern) -> Vec<Periodic> {
        let mut groups: Vec<(Motion, Vec<Point>)> = Vec::new();
        for piece in self.pieces {
            let motion = piece.track_from(self.generation).motion;
            let cells = self.catalogue.cells_at(piece, self.generation);
            match groups.iter_mut().find(|(of_group, _)| *of_group == motion) {
                Some((_, group)) => group.extend(cells),
                None => groups.push((motion, cells)),
            }
        }
        let part = |(motion, cells): (Motion, Vec<Point>)| {
            let pattern = Pattern { generation: self.generation, ..soup.with_cells(cells.into_iter().collect()) };
            Periodic { pattern, motion }
        };
        groups.into_iter().map(part).collect()
    }
}

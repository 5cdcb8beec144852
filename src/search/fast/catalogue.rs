//! Remembers what the general census says of each shape of cluster. Ash repeats a few shapes over and over.

use rustc_hash::FxHashMap;

use super::sheet::Cluster;
use super::track::Track;
use crate::analysis::settling::periodic::Periodic;
use crate::analysis::{phases_of, tally_objects};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::task::Meter;
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;
use crate::search::general::Analyses;
use crate::search::object::Objects;

/// A cluster with a longer period than this is left to the general census.
const LONGEST_PERIOD: u64 = 48;
/// The catalogue begins again once it takes about this many bytes. That is room for the shapes of a million soups of Life.
const MOST_BYTES: usize = 2 << 20;
/// An entry takes about this many bytes, beside its rows, its cells and its codes.
const BYTES_PER_ENTRY: usize = 400;

/// A cluster that repeats when it runs alone from an even generation. Its box starts at (0, 0).
pub struct Shape {
    pub track: Track,
    /// The x and y of the cells in each generation of one period.
    phases: Vec<Vec<[i16; 2]>>,
    /// The most cells that any of those has.
    pub most_cells: u64,
    pub objects: Vec<Objects>,
}

/// A shape in a place.
#[derive(Clone, Copy)]
pub struct Piece {
    /// The index of its shape in the catalogue.
    shape: usize,
    /// Where its box started when it was found, and at which generation that was.
    corner: Point,
    generation: u64,
    /// Its track from that generation.
    track: Track,
    /// Whether it is one cluster, and never leaves the cells that it had in that generation and the next.
    pub is_at_rest: bool,
}

pub struct Catalogue {
    rule: Rule,
    shapes: Vec<Shape>,
    /// For the rows of a cluster, the index of its shape if it has one.
    indices: FxHashMap<Box<[u64]>, Option<usize>>,
    bytes: usize,
}

impl Catalogue {
    pub fn new(rule: &Rule) -> Self {
        Self { rule: rule.clone(), shapes: Vec::new(), indices: FxHashMap::default(), bytes: 0 }
    }

    /// No piece may be used after this.
    pub fn forget_if_full(&mut self) {
        if self.bytes >= MOST_BYTES {
            *self = Self::new(&self.rule);
        }
    }

    /// The piece that a cluster of an even generation is, if it repeats.
    #[inline(always)]
    pub fn piece(&mut self, cluster: &Cluster, generation: u64, analyses: &mut Analyses) -> Option<Piece> {
        let shape = match self.indices.get(cluster.rows) {
            Some(&known) => known?,
            None => self.learn(cluster.rows, analyses)?,
        };
        let Track { bounds, motion } = self.shapes[shape].track;
        let Point { x, y } = cluster.corner;
        let bounds =
            Rect { left: bounds.left + x, top: bounds.top + y, right: bounds.right + x, bottom: bounds.bottom + y };
        let is_at_rest = motion.period <= 2 && !motion.travels();
        Some(Piece { shape, corner: cluster.corner, generation, track: Track { bounds, motion }, is_at_rest })
    }

    /// The piece that two are together, if it repeats and is no wider than a row can hold.
    pub fn joined(&mut self, pieces: [&Piece; 2], generation: u64, analyses: &mut Analyses) -> Option<Piece> {
        let cells = pieces.map(|piece| self.cells_at(piece, generation)).concat();
        let bounds = cells.iter().map(|&cell| Rect::of_cell(cell)).reduce(Rect::union)?;
        if bounds.width() > u64::BITS.into() {
            return None;
        }
        let mut rows = vec![0; bounds.height() as usize];
        for cell in cells {
            rows[(cell.y - bounds.top) as usize] |= 1 << (cell.x - bounds.left);
        }
        let piece = self.piece(&Cluster { corner: bounds.top_left(), rows: &rows }, generation, analyses)?;
        Some(Piece { is_at_rest: false, ..piece })
    }

    #[inline(always)]
    pub fn shape(&self, piece: &Piece) -> &Shape {
        &self.shapes[piece.shape]
    }

    /// A piece's cells at a generation from that of its finding on.
    pub fn cells_at(&self, piece: &Piece, generation: u64) -> Vec<Point> {
        let motion = piece.track.motion;
        let elapsed = generation - piece.generation;
        let periods = (elapsed / motion.period) as i64;
        let corner = piece.corner.offset(periods * motion.dx, periods * motion.dy);
        let phase = &self.shape(piece).phases[(elapsed % motion.period) as usize];
        phase.iter().map(|&[x, y]| corner.offset(x.into(), y.into())).collect()
    }

    #[inline(never)]
    fn learn(&mut self, rows: &[u64], analyses: &mut Analyses) -> Option<usize> {
        let cells_of_row =
            |(&row, y): (&u64, i64)| (0..64).filter(move |x| row >> x & 1 == 1).map(move |x| Point::new(x, y));
        let pattern = Pattern::new(rows.iter().zip(0..).flat_map(cells_of_row).collect(), self.rule.clone());
        let shape = analyses.run(async move |meter| shape_of(meter, pattern).await).flatten();
        let index = shape.is_some().then_some(self.shapes.len());
        self.bytes += BYTES_PER_ENTRY + size_of_val(rows) + shape.as_ref().map_or(0, Shape::bytes);
        self.shapes.extend(shape);
        self.indices.insert(rows.into(), index);
        index
    }
}

async fn shape_of(meter: &Meter, pattern: Pattern) -> Result<Option<Shape>> {
    let Some(periodic) = Periodic::detect(meter, pattern, LONGEST_PERIOD).await? else { return Ok(None) };
    let phases = phases_of(meter, &periodic.pattern, periodic.motion.period - 1).await?;
    let bounds: Vec<Rect> = phases.iter().filter_map(Cells::bounds).collect();
    let Some(track) = Track::of_phases(&bounds, periodic.motion) else { return Ok(None) };
    let tallies = tally_objects(meter, &[periodic]).await?;
    Ok(Some(Shape {
        track,
        phases: phases.iter().map(compact).collect(),
        most_cells: phases.iter().map(|phase| phase.population() as u64).max().unwrap_or(0),
        objects: tallies.iter().map(Objects::of).collect(),
    }))
}

/// The cells of a cluster lie within the field, or a period's flight from it.
fn compact(cells: &Cells) -> Vec<[i16; 2]> {
    cells.points().iter().map(|cell| [cell.x as i16, cell.y as i16]).collect()
}

impl Shape {
    fn bytes(&self) -> usize {
        let of_phases = self.phases.iter().map(|phase| size_of_val(phase) + size_of_val(&phase[..]));
        let of_objects = self.objects.iter().map(|objects| size_of_val(objects) + objects.code.len());
        of_phases.chain(of_objects).sum()
    }
}

impl Piece {
    /// Its track from a generation, which is not before that of its finding.
    #[inline(always)]
    pub fn track_from(&self, generation: u64) -> Track {
        self.track.after(generation - self.generation)
    }

    #[inline(always)]
    pub fn travels(&self) -> bool {
        self.track.motion.dx != 0 || self.track.motion.dy != 0
    }
}

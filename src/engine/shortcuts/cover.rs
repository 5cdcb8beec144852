//! A grid with joined edges, unrolled into a plane.
//!
//! Lay copies of the grid side by side, each turned or mirrored so that joined edges meet. A pattern on the grid then
//! runs just as all its copies, its *images*, run together on that plane, which is called the *cover*. On the cover a
//! ship flies in a straight line for ever, and folding its position back onto the grid takes only a division.
//!
//! | Grid | The cover repeats after | Each repeat holds the grid |
//! |---|---|---|
//! | Torus | Its width and its height, with the shift | As it is |
//! | Klein bottle | One side, and twice the other | As it is, and mirrored |
//! | Cross-surface | Twice both sides | As it is, mirrored each way, and turned by half |
//! | Sphere | Twice both sides | In all four quarter turns |
//!
//! A turned image runs like the original only if the rule has that symmetry. If it does not, the grid is not unrolled,
//! and its edges are *walls* that a short cut must stop at, as dead edges are.

use super::lattice::{Repeats, Vector};
use crate::base::geometry::{Point, Rect, Symmetry};
use crate::pattern::Cells;
use crate::rule::{Edges, Grid, Rule};

/// A turn or reflection about the origin, followed by a move.
#[derive(Clone, Copy)]
pub struct Isometry {
    pub symmetry: Symmetry,
    offset: Vector,
}

impl Isometry {
    pub fn apply(self, at: Point) -> Vector {
        Vector::from(self.symmetry.apply(at)) + self.offset
    }

    pub fn is_turned(self) -> bool {
        self.symmetry != Symmetry::UNTURNED
    }
}

pub struct Cover {
    /// The grid's cells, unless it is the open plane.
    rect: Option<Rect>,
    /// The grid's top-left cell, with 0 along a side that is infinite.
    corner: Point,
    pub lattice: Repeats,
    /// These give the images in one repeat of the lattice, the pattern itself among them.
    pub images: Vec<Isometry>,
    /// If the edges are walls, the cells where a ship runs as it would on the open plane. On a tiny grid it is
    /// inverted, and then encloses nothing.
    pub inside_walls: Option<Rect>,
}

impl Cover {
    pub fn new(rule: &Rule) -> Self {
        let grid = rule.grid();
        let corner = Rect::centred(grid.width.max(1).into(), grid.height.max(1).into()).top_left();
        let mut images = vec![Isometry { symmetry: Symmetry::UNTURNED, offset: Vector::ZERO }];
        let turned = turned_images(grid, corner);
        let mut lattice = Repeats::default();
        let mut inside_walls = None;
        if grid.edges == Edges::Dead {
            inside_walls = grid.rect();
        } else if turned.iter().all(|image| rule.has_symmetry(&|at| image.symmetry.apply(at))) {
            lattice = lattice_of(grid);
            images.extend(turned);
        } else {
            // Cells on either side of a joined edge may share a neighbour. On a tiny grid this leaves no cell at all.
            let margin = 2 * rule.reach();
            inside_walls = grid.rect().map(|Rect { left, top, right, bottom }| Rect {
                left: left + margin,
                top: top + margin,
                right: right - margin,
                bottom: bottom - margin,
            });
        }
        Self { rect: grid.rect(), corner, lattice, images, inside_walls }
    }

    /// The cell of the grid that stands at a place on the cover. There is none beyond a wall.
    pub fn fold(&self, at: Point) -> Option<Point> {
        if self.rect.is_none_or(|rect| rect.contains(at)) {
            return Some(at);
        }
        Some(self.way_onto_grid(at)?.apply(at).to_point())
    }

    /// Cells moved across the cover, and folded onto the grid. They must not pass a wall.
    pub fn moved(&self, cells: &Cells, by: Vector) -> Cells {
        let by = self.lattice.reduce(by);
        let mut rest = cells.translated(by.x, by.y);
        let Some(rect) = self.rect else { return rest };
        let mut folded = Cells::default();
        // Each round brings home the cells that lie in one copy of the grid.
        loop {
            folded = folded.overlaid(&rest.cropped(rect));
            rest = rest.without(rect);
            let Some(way) = first_cell(&rest).and_then(|at| self.way_onto_grid(at)) else { return folded };
            rest = rest.transformed(way.symmetry).translated(way.offset.x, way.offset.y);
        }
    }

    /// The isometry that lays the copy of the grid round a place onto the grid itself.
    fn way_onto_grid(&self, at: Point) -> Option<Isometry> {
        let rect = self.rect?;
        let corner = Vector::from(self.corner);
        self.images.iter().find_map(|image| {
            let turned = image.apply(at);
            let reduced = self.lattice.reduce(turned - corner) + corner;
            rect.contains(reduced.to_point()).then(|| Isometry { offset: image.offset + reduced - turned, ..*image })
        })
    }
}

/// The first live cell in reading order.
fn first_cell(cells: &Cells) -> Option<Point> {
    let bounds = cells.bounds()?;
    let top_row = cells.cropped(Rect { bottom: bounds.top, ..bounds });
    Some(top_row.bounds()?.top_left())
}

fn lattice_of(grid: Grid) -> Repeats {
    let width = i128::from(grid.width);
    let height = i128::from(grid.height);
    let unshifted = |width, height| Repeats { width, height, shift_x: 0, shift_y: 0 };
    match grid.edges {
        Edges::Dead => Repeats::default(),
        // A cell that leaves the grid moves by the shift, so the copy that it enters lies the other way.
        Edges::Torus { shift_x, shift_y } => {
            Repeats { width, height, shift_x: (-shift_x).into(), shift_y: (-shift_y).into() }
        }
        Edges::Klein { reverses_x: true, .. } => unshifted(width, 2 * height),
        Edges::Klein { reverses_x: false, .. } => unshifted(2 * width, height),
        Edges::CrossSurface | Edges::Sphere => unshifted(2 * width, 2 * height),
    }
}

/// The images other than the pattern itself, for a grid whose top-left cell is `corner`.
fn turned_images(grid: Grid, corner: Point) -> Vec<Isometry> {
    let width = i128::from(grid.width);
    let height = i128::from(grid.height);
    // This image takes the corner to (`x`, `y`) from where it was.
    let image = |symmetry: Symmetry, x, y| {
        let offset = Vector::from(corner) + Vector::new(x, y) - Vector::from(symmetry.apply(corner));
        Isometry { symmetry, offset }
    };
    match grid.edges {
        Edges::Dead | Edges::Torus { .. } => Vec::new(),
        Edges::Klein { reverses_x: true, shifted } => {
            vec![image(Symmetry::FLIP_X, width - 1 - i128::from(shifted), height)]
        }
        Edges::Klein { reverses_x: false, shifted } => {
            vec![image(Symmetry::FLIP_Y, width, height - 1 - i128::from(shifted))]
        }
        Edges::CrossSurface => vec![
            image(Symmetry::FLIP_X, width - 1, height),
            image(Symmetry::FLIP_Y, width, height - 1),
            image(Symmetry::HALF_TURN, -1, -1),
        ],
        Edges::Sphere => {
            vec![
                image(Symmetry::CLOCKWISE, -1, 0),
                image(Symmetry::HALF_TURN, -1, -1),
                image(Symmetry::ANTICLOCKWISE, 0, -1),
            ]
        }
    }
}

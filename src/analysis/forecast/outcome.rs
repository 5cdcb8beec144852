//! Tells what a piece has done, from one generation of the three runs.

use std::fmt;

use rustc_hash::FxHashSet;

use super::words::Things;
use crate::analysis::objects::on_open_plane;
use crate::analysis::settling::periodic::Periodic;
use crate::base::count;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::task::Meter;
use crate::pattern::{Cells, Mask, Pattern};

/// The cells that are joined to a change are followed until there are so many.
const MOST_CHANGED_CELLS: usize = 2000;
/// The work of looking round one changed cell.
const WORK_PER_CHANGED_CELL: i64 = 500;
/// A piece that meets nothing is tested for so long, to see whether it stays itself.
const LONGEST_PERIOD_OF_PIECE: u64 = 256;
/// A reaction is called an explosion when it has made at least so many cells, and so many times those of the piece.
const SMALLEST_EXPLOSION: u128 = 50;
const GROWTH_OF_EXPLOSION: u128 = 2;

/// One generation of the three runs.
pub struct Futures {
    pub together: Pattern,
    /// The board without the piece.
    pub board: Cells,
    /// The piece without the board.
    pub piece: Cells,
}

impl Futures {
    /// The cells as they would be if the piece and the board passed through each other.
    fn side_by_side(&self) -> Cells {
        self.board.overlaid(&self.piece)
    }

    fn is_piece_whole(&self) -> bool {
        !self.piece.is_empty() && self.together.cells.includes(&self.piece)
    }

    /// Whether the piece or the board is whole, and there is no cell that neither would have had.
    pub fn has_no_debris(&self) -> bool {
        let is_either_whole = self.is_piece_whole() || self.together.cells.includes(&self.board);
        is_either_whole && self.side_by_side().includes(&self.together.cells)
    }
}

/// Which of the two is as it would have been without the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Whole {
    Piece,
    Board,
    Neither,
}

pub enum Outcome {
    /// The piece stays itself, and so does the board.
    MeetsNothing,
    /// The piece turns into these, and the board is as it would have been.
    Becomes(Things),
    /// It is still changing by itself, and has so many cells.
    RunsAlone(u128),
    Dies,
    /// The piece is gone, and the board is as it would have been.
    IsEaten,
    /// The board is as it would have been, and would have had the piece's cells anyway.
    ChangesNothing,
    Reacts {
        whole: Whole,
        made: Things,
        /// There is none if what was lost does not simply repeat, as a gun does not.
        lost: Option<Things>,
    },
    Explodes,
    IsReacting,
}

impl Outcome {
    /// There is none if something that the piece has made is still changing. `start` is the piece as it floats.
    pub async fn of(meter: &Meter, futures: &Futures, start: &Pattern) -> Result<Option<Self>> {
        let Futures { together, board, piece } = futures;
        let side_by_side = futures.side_by_side();
        if together.cells == *board && !piece.is_empty() {
            return Ok(Some(if side_by_side == *board { Self::ChangesNothing } else { Self::IsEaten }));
        }
        if together.cells == side_by_side {
            return Self::of_lone_piece(meter, &together.with_cells(piece.clone()), start).await.map(Some);
        }

        // Whichever of the two is whole is taken away, and what is left is compared with the other.
        let (whole, actual, expected) = if futures.is_piece_whole() {
            (Whole::Piece, together.cells.masked(Mask::Remove, piece), board)
        } else if futures.has_no_debris() {
            (Whole::Board, together.cells.masked(Mask::Remove, board), piece)
        } else {
            (Whole::Neither, together.cells.clone(), board)
        };
        let actual = together.with_cells(actual);
        let zone = changed_zone(meter, &actual, expected).await;
        let within_zone = |cells: &Cells| together.with_cells(cells.masked(Mask::Keep, &zone));
        let Some(made) = Things::named(meter, &within_zone(&actual.cells)).await? else { return Ok(None) };
        let lost = within_zone(expected);
        let lost = match Things::named(meter, &lost).await? {
            None => Things::stream(meter, &lost).await?,
            named => named,
        };
        // A piece that is cut down to some of its own cells has not fed the board.
        if whole == Whole::Board && (!made.is_empty() || lost.is_none()) {
            return Ok(Things::named(meter, &actual).await?.map(Self::Becomes));
        }
        Ok(Some(Self::Reacts { whole, made, lost }))
    }

    async fn of_lone_piece(meter: &Meter, piece: &Pattern, start: &Pattern) -> Result<Self> {
        if piece.cells.is_empty() {
            return Ok(Self::Dies);
        }
        let on_plane = on_open_plane(start, start.cells.clone());
        if let Some(itself) = Periodic::detect(meter, on_plane, LONGEST_PERIOD_OF_PIECE).await? {
            // The edge of a grid may have changed it.
            if itself.cells_at(meter, piece.generation).await?.population() == piece.cells.population() {
                return Ok(Self::MeetsNothing);
            }
        }
        let things = Things::named(meter, piece).await?;
        Ok(things.map_or(Self::RunsAlone(piece.cells.population()), Self::Becomes))
    }

    /// What to say of a reaction that has not come to rest.
    pub fn unsettled(futures: &Futures, start: &Pattern) -> Self {
        let made = futures.together.cells.masked(Mask::Remove, &futures.side_by_side()).population();
        let is_large = made >= SMALLEST_EXPLOSION.max(GROWTH_OF_EXPLOSION * start.cells.population());
        if is_large { Self::Explodes } else { Self::IsReacting }
    }
}

/// The places whose state is not the expected one, and the live cells of either that are joined to those. So a ship that
/// has lost a cell is found whole, and so is the boat that is left of it. A large change is taken as it is.
async fn changed_zone(meter: &Meter, actual: &Pattern, expected: &Cells) -> Cells {
    let changed = actual.cells.differing_from(expected, actual.rule.states());
    if changed.population() > MOST_CHANGED_CELLS as u128 {
        return changed;
    }
    let mut waiting = changed.points();
    let mut zone: FxHashSet<Point> = waiting.iter().copied().collect();
    while let Some(at) = waiting.pop().filter(|_| zone.len() <= MOST_CHANGED_CELLS) {
        meter.spend(WORK_PER_CHANGED_CELL).await;
        for near in actual.rule.grid().square_round(at, 1).flatten() {
            if (actual.cells.get(near) || expected.get(near)) && zone.insert(near) {
                waiting.push(near);
            }
        }
    }
    zone.into_iter().collect()
}

/// A sentence about the piece, without its subject.
impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MeetsNothing => write!(out, "Meets nothing"),
            Self::Becomes(things) => write!(out, "Leaves {things}"),
            Self::RunsAlone(population) => write!(out, "Is still changing, with {}", count::cells(*population)),
            Self::Dies => write!(out, "Dies"),
            Self::IsEaten => write!(out, "Is eaten, and the board is restored"),
            Self::ChangesNothing => write!(out, "Leaves the board as it would be"),
            Self::Reacts { whole, made, lost } => write!(out, "{}", reaction_in_words(*whole, made, lost.as_ref())),
            Self::Explodes => write!(out, "Explodes"),
            Self::IsReacting => write!(out, "Is still reacting"),
        }
    }
}

fn reaction_in_words(whole: Whole, made: &Things, lost: Option<&Things>) -> String {
    let Some(lost) = lost else {
        return match whole {
            Whole::Piece => "Survives, but disrupts the board".into(),
            _ if made.is_empty() => "Dies, and disrupts the board".into(),
            _ => format!("Disrupts the board, and leaves {made}"),
        };
    };
    let [leaves, displaces] = match whole {
        Whole::Board => return format!("The board eats {lost} and is restored"),
        Whole::Piece if made.is_empty() => return format!("Eats {lost} and is restored"),
        Whole::Neither if made.is_empty() => return format!("Dies, and takes {lost} with it"),
        Whole::Piece => ["Survives, and leaves", "Survives, and displaces"],
        Whole::Neither => ["Leaves", "Dies, and displaces"],
    };
    if lost.is_empty() {
        format!("{leaves} {made}")
    } else if lost == made {
        format!("{displaces} {lost}")
    } else {
        format!("{leaves} {made} in place of {lost}")
    }
}

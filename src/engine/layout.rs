//! The ways in which the engines hold cells.

use std::sync::Arc;

use super::contract::TileStepper;
use super::generations::GenerationsTiles;
use super::kernel::{Circuits, Logic};
use super::state_tiles::StateTiles;
use super::tiles::Tiles;
use crate::base::error::Result;
use crate::pattern::Pattern;
use crate::rule::{Rule, Transition};

#[derive(Clone)]
pub enum Layout {
    /// A bit for each cell, under a two-state rule of range 1.
    Bits(Logic),
    /// Planes of bits, under Generations with so many states. The circuits are those of state 1. HashLife takes bytes.
    Planes(Arc<Circuits>, u32),
    /// A byte for each cell, under any other.
    Bytes,
}

impl Layout {
    pub fn of(rule: &Rule) -> Self {
        match rule.transition() {
            Transition::TwoState(table) => Self::Bits(Logic::new(table)),
            Transition::Generations(rule) => Self::Planes(Circuits::of(&rule.table), rule.states),
            _ => Self::Bytes,
        }
    }

    /// The most blocks that a stepper holds in `memory` bytes.
    pub fn most_blocks(&self, memory: u64) -> u64 {
        match self {
            Self::Bits(_) => Tiles::most_tiles(memory) as u64,
            Self::Planes(_, states) => GenerationsTiles::room(*states, memory).most_blocks(),
            Self::Bytes => StateTiles::room(memory).most_blocks(),
        }
    }

    /// An empty stepper with room for a pattern's cells, unless they need more than `memory` bytes.
    pub fn stepper_with_room_for(&self, pattern: &Pattern, memory: u64) -> Result<Box<dyn TileStepper>> {
        Ok(match self {
            Self::Bits(logic) => Box::new(Tiles::with_room_for(pattern, logic, memory)?),
            Self::Planes(circuits, _) => Box::new(GenerationsTiles::with_room_for(pattern, circuits, memory)?),
            Self::Bytes => Box::new(StateTiles::with_room_for(pattern, memory)?),
        })
    }

    /// A stepper that holds a pattern, unless it needs more than `memory` bytes.
    pub fn stepper(&self, pattern: &Pattern, memory: u64) -> Result<Box<dyn TileStepper>> {
        let mut stepper = self.stepper_with_room_for(pattern, memory)?;
        stepper.fill(&pattern.cells);
        Ok(stepper)
    }
}

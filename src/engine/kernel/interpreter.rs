//! Runs a circuit gate by gate, where no code can be generated for it.

use std::cell::RefCell;

use fearless_simd::{dispatch, prelude::*, u8x16};

use super::circuit::{CELLS, Circuit, Operation};
use super::shape::Shape;
use crate::base::simd::level;

/// Rows are cut into pieces of this many bytes.
const PIECE: usize = Shape::NARROWEST;
/// Each gate is read once for this many pieces.
const BATCH: usize = 8;

type Signal = [[u8; PIECE]; BATCH];

thread_local! {
    /// The signals are kept between calls, since clearing them would cost as much as a short call.
    static SIGNALS: RefCell<Vec<Signal>> = const { RefCell::new(Vec::new()) };
}

pub fn run(circuit: &Circuit, shape: &Shape, source: &[u8], target: &mut [u8], rounds: usize) {
    assert!(rounds == 0 || source.len() >= shape.source_reach() && target.len() >= shape.target_reach());
    SIGNALS.with_borrow_mut(|signals| {
        signals.resize(CELLS + circuit.gates.len(), Signal::default());
        // These are the places in the target of the pieces that have been gathered.
        let mut places = [0; BATCH];
        let mut gathered = 0;
        for row in 0..shape.rows {
            let cells = shape.cells(row);
            for round in 0..rounds {
                for piece in 0..shape.width / PIECE {
                    let source = &source[round * shape.source.round + piece * PIECE..];
                    for cell in 0..CELLS {
                        signals[cell][gathered].copy_from_slice(&source[cells[cell]..][..PIECE]);
                    }
                    places[gathered] = round * shape.target.round + row * shape.target.row + piece * PIECE;
                    gathered += 1;
                    if gathered == BATCH {
                        step_batch(circuit, signals, &places, target);
                        gathered = 0;
                    }
                }
            }
        }
        if gathered > 0 {
            step_batch(circuit, signals, &places[..gathered], target);
        }
    });
}

/// Runs the gates on the cells in the first signals, and writes a piece of the last signal to each place.
fn step_batch(circuit: &Circuit, signals: &mut [Signal], places: &[usize], target: &mut [u8]) {
    dispatch!(level(), simd => {
        for (i, gate) in circuit.gates.iter().enumerate() {
            let (earlier, later) = signals.split_at_mut(CELLS + i);
            let inputs = [&earlier[gate.inputs[0]], &earlier[gate.inputs[1]]];
            match gate.operation {
                Operation::And => combine(simd, inputs, &mut later[0], #[inline(always)] |a, b| a & b),
                Operation::AndNot => combine(simd, inputs, &mut later[0], #[inline(always)] |a, b| a & !b),
                Operation::Or => combine(simd, inputs, &mut later[0], #[inline(always)] |a, b| a | b),
                Operation::Xor => combine(simd, inputs, &mut later[0], #[inline(always)] |a, b| a ^ b),
            }
        }
    });
    for (&place, piece) in places.iter().zip(&signals[signals.len() - 1]) {
        target[place..][..PIECE].copy_from_slice(piece);
    }
}

#[inline(always)]
fn combine<S: Simd>(
    simd: S,
    [first, second]: [&Signal; 2],
    output: &mut Signal,
    operation: impl Fn(u8x16<S>, u8x16<S>) -> u8x16<S>,
) {
    for piece in 0..BATCH {
        let a = u8x16::load_array_ref(simd, &first[piece]);
        let b = u8x16::load_array_ref(simd, &second[piece]);
        operation(a, b).store_array(&mut output[piece]);
    }
}

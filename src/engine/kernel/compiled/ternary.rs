//! Packs a program's gates into instructions of three inputs, which AVX-512 runs as fast as those of two.
//!
//! A *cut* of a gate is a set of at most three values that decide it. Each gate takes its cheapest cut, and then only
//! the gates that some cut names are kept. That leaves a little over half.

use super::program::{Instruction, Value};
use crate::engine::kernel::circuit::Operation;

/// The tables of the three inputs themselves.
pub const INPUT_TABLES: [u8; 3] = [0xf0, 0xcc, 0xaa];

/// The values are in ascending order.
type Cut = Vec<Value>;

pub fn pack(instructions: &[Instruction]) -> Vec<Instruction> {
    let cuts = cheapest_cuts(instructions);
    let mut is_kept: Vec<bool> = instructions.iter().map(|one| matches!(one, Instruction::Store { .. })).collect();
    for value in (0..instructions.len()).rev() {
        if is_kept[value] {
            cuts[value].iter().for_each(|&input| is_kept[input] = true);
        }
    }

    let mut packed = Vec::new();
    let mut renamed = vec![0; instructions.len()];
    for value in (0..instructions.len()).filter(|&value| is_kept[value]) {
        let cut = &cuts[value];
        renamed[value] = packed.len();
        packed.push(match instructions[value] {
            Instruction::Store { offset, value } => Instruction::Store { offset, value: renamed[value] },
            Instruction::Gate { operation, inputs } if inputs.iter().all(|input| cut.contains(input)) => {
                Instruction::Gate { operation, inputs: inputs.map(|input| renamed[input]) }
            }
            Instruction::Gate { .. } => {
                let inputs = std::array::from_fn(|i| renamed[cut[i.min(cut.len() - 1)]]);
                Instruction::Ternary { table: table_of(instructions, value, cut), inputs }
            }
            other => other,
        });
    }
    packed
}

/// For each instruction, the values that it will read. A gate's cost is shared among its readers.
fn cheapest_cuts(instructions: &[Instruction]) -> Vec<Cut> {
    let mut readers = vec![0.0; instructions.len()];
    for &input in instructions.iter().flat_map(Instruction::inputs) {
        readers[input] += 1.0;
    }
    let mut all_cuts: Vec<Vec<Cut>> = Vec::new();
    let mut shares: Vec<f32> = Vec::new();
    let mut cheapest = Vec::new();
    for (value, instruction) in instructions.iter().enumerate() {
        let mut cuts = match instruction {
            Instruction::Gate { inputs: [a, b], .. } => unions(&all_cuts[*a], &all_cuts[*b]),
            _ => Vec::new(),
        };
        let cost = |cut: &Cut| 1.0 + cut.iter().map(|&input| shares[input]).sum::<f32>();
        let best = cuts.iter().min_by(|a, b| cost(a).total_cmp(&cost(b)));
        let share = best.map_or(0.0, |cut| cost(cut) / readers[value]);
        cheapest.push(best.map_or(instruction.inputs(), Vec::as_slice).to_vec());
        shares.push(share);
        // A reader may also stop at this value.
        cuts.insert(0, vec![value]);
        all_cuts.push(cuts);
    }
    cheapest
}

/// Every union of a cut from each list that is small enough to be a cut.
fn unions(firsts: &[Cut], seconds: &[Cut]) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for first in firsts {
        for second in seconds {
            let mut cut = [first.as_slice(), second].concat();
            cut.sort_unstable();
            cut.dedup();
            if cut.len() <= INPUT_TABLES.len() && !cuts.contains(&cut) {
                cuts.push(cut);
            }
        }
    }
    cuts
}

/// The table of a value as a function of one of its cuts.
fn table_of(instructions: &[Instruction], value: Value, cut: &Cut) -> u8 {
    if let Some(place) = cut.iter().position(|&input| input == value) {
        return INPUT_TABLES[place];
    }
    let Instruction::Gate { operation, inputs } = instructions[value] else { unreachable!("a cut ends at a load") };
    let [a, b] = inputs.map(|input| table_of(instructions, input, cut));
    match operation {
        Operation::And => a & b,
        Operation::AndNot => a & !b,
        Operation::Or => a | b,
        Operation::Xor => a ^ b,
    }
}

/// The table of the same function once its first input has changed places with another.
pub fn swapped(table: u8, other: usize) -> u8 {
    let mut inputs = INPUT_TABLES;
    inputs.swap(0, other);
    let entry = |bit: u32| inputs.iter().fold(0, |entry, input| entry << 1 | input >> bit & 1);
    (0..8).fold(0, |swapped, bit| swapped | (table >> entry(bit) & 1) << bit)
}

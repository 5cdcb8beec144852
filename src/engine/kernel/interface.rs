//! What a stepper may ask of a kernel.

/// How many vectors one step takes. A circuit reads each of its gates once for them all.
pub const BATCH: usize = 4;

/// What a kernel keeps of one row. Steppers may move its bits about, all three vectors alike.
pub type Row<V> = [V; 3];

pub trait Kernel<V> {
    fn row(left: V, cells: V, right: V) -> Row<V>;

    /// For each slot of the batch in turn, `gather` gives the rows above, at and below, and `emit` takes the next
    /// state. `generation` is the one being stepped from. All slots may be gathered before any is emitted.
    fn step(&mut self, generation: u64, gather: impl FnMut(usize) -> [Row<V>; 3], emit: impl FnMut(usize, V));
}

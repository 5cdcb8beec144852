//! Times one workload through the public API, for `run.mjs`. Prints the seconds of stepping and the final population.

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

use gliderport::Universe;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [file, engine, generations, steps] = arguments.as_slice() else {
        // `cargo bench` and `cargo test --all-targets` start every bench program without a workload.
        eprintln!("Run `make bench`, or pass FILE ENGINE GENERATIONS single|jump.");
        return Ok(());
    };
    let generations: u64 = generations.parse()?;
    let mut universe = Universe::parse(&fs::read(file)?)?;
    universe.set_engine(engine.parse()?);
    // An engine loads the pattern on its first step.
    universe.advance(0)?;

    let start = Instant::now();
    if steps == "single" {
        for _ in 0..generations {
            universe.tick()?;
        }
    } else {
        universe.advance(generations)?;
    }
    let seconds = start.elapsed().as_secs_f64();
    println!("{seconds} {}", universe.population());
    Ok(())
}

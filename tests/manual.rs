//! The manual, held to the product: its commands run as written, and its links and `make` targets exist.
#![cfg(all(feature = "cli", unix))]

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use regex_lite::Regex;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each page's path and text.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let paths = paths.chain([Path::new(ROOT).join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// What the first group of a regular expression captures, wherever it matches.
fn matches<'a>(pattern: &str, text: &'a str) -> Vec<&'a str> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found.get(1).unwrap().as_str()).collect()
}

/// Runs a line of shell in a terminal, and quits the player if it starts. Gives what it printed if it failed.
fn run(line: &str, folder: &Path) -> Result<(), String> {
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_life")).parent().unwrap();
    let mut shell = CommandBuilder::new("/bin/sh");
    shell.args(["-c", line.trim_start_matches("target/release/")]);
    shell.env("PATH", format!("{}:/usr/bin:/bin", programs.display()));
    shell.cwd(folder);
    let mut child = terminal.slave.spawn_command(shell).unwrap();
    drop(terminal.slave);
    let mut screen = terminal.master.try_clone_reader().unwrap();
    let mut keys = terminal.master.take_writer().unwrap();
    let mut printed = String::new();
    let mut chunk = [0; 4096];
    while let Ok(length @ 1..) = screen.read(&mut chunk) {
        printed += &String::from_utf8_lossy(&chunk[..length]);
        if printed.contains("Generation") {
            // Any other command may have ended by now.
            let _ = keys.write_all(b"q");
        }
    }
    if child.wait().unwrap().success() { Ok(()) } else { Err(printed) }
}

#[test]
fn every_life_command_works_as_written() {
    let mut count = 0;
    for (path, text) in pages() {
        let folder = tempfile::tempdir().unwrap();
        for block in matches(r"(?s)```sh\n(.*?)```", &text) {
            for line in matches(r"(?m)^((?:target/release/)?life\b.*)$", block) {
                assert_eq!(run(line, folder.path()), Ok(()), "{line} in {}", path.display());
                count += 1;
            }
        }
    }
    assert!(count > 15, "only {count} commands were found in the manual");
}

#[test]
fn every_link_and_make_target_exists() {
    let makefile = fs::read_to_string(Path::new(ROOT).join("Makefile")).unwrap();
    let targets = matches(r"(?m)^([a-z-]+):", &makefile);
    for (path, text) in pages() {
        for link in matches(r"\]\(([^):#]+)[)#]", &text) {
            assert!(path.with_file_name(link).exists(), "{link} in {}", path.display());
        }
        for target in matches(r"(?m)(?:^|`)make ([a-z-]+)", &text) {
            assert!(targets.contains(&target), "make {target} in {}", path.display());
        }
    }
}

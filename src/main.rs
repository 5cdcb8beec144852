//! The `life` program.

fn main() -> std::process::ExitCode {
    gliderport::cli_main()
}

//! Timewright: a studio for tuning game feel.

mod bindings;
mod cli;
mod export;
mod failure;
mod files;
mod paint;
mod palette;
mod preferences;
mod sound;
mod stage;
mod studio;
mod ui;
mod window;

fn main() -> std::process::ExitCode {
    match cli::run() {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("error: {}", failure.report());
            std::process::ExitCode::FAILURE
        }
    }
}

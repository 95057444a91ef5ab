//! The player, which `hotfoot export` appends a game to.

use hotfoot_player::licenses::Packed;
use hotfoot_player::{Allocator, failure, shipped};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    failure::exit_code(shipped::main(include!(concat!(env!("OUT_DIR"), "/notices.rs"))))
}

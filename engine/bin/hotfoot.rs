//! The `hotfoot` command: the tools, on the player.

use hotfoot_player::licenses::Packed;
use hotfoot_player::{Allocator, failure};
use hotfoot_tools::commands::{self, Template};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

static TEMPLATES: &[Template] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));

fn main() -> std::process::ExitCode {
    failure::exit_code(commands::main(TEMPLATES, include!(concat!(env!("OUT_DIR"), "/notices.rs"))))
}

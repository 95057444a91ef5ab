//! The player, which `hotfoot export` appends a game to.

use hotfoot_player::Allocator;
use hotfoot_player::licenses::Packed;

#[global_allocator]
static ALLOCATOR: Allocator = cfg_select! {
    target_family = "wasm" => { hotfoot_player::new_wasm_dynamic_allocator() }
    _ => { Allocator }
};

const NOTICES: Packed = include!(concat!(env!("OUT_DIR"), "/notices.rs"));

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    hotfoot_player::failure::exit_code(hotfoot_player::shipped::main(NOTICES))
}

#[cfg(target_family = "wasm")]
fn main() {
    hotfoot_player::browser::main(NOTICES);
}

//! The generated programs of `script`'s tests, as a program of its own, since a browser cannot run Rust's test harness.

#[path = "../../../engine/script/tests/scripts/generated/mod.rs"]
mod generated;
#[allow(dead_code, reason = "other tests use more of it")]
#[path = "../../../engine/script/tests/scripts/rig.rs"]
mod rig;
#[allow(dead_code, reason = "other tests use more of it")]
#[path = "../../../engine/script/tests/scripts/world.rs"]
mod world;

#[cfg(target_family = "wasm")]
fn main() {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = console)]
        fn log(line: &str);
        #[wasm_bindgen(js_name = programCount)]
        fn program_count() -> u32;
    }

    generated::compare(0, program_count().into(), log);
}

#[cfg(not(target_family = "wasm"))]
fn main() {
    let count = std::env::args().nth(1).map_or(generated::PROGRAMS, |count| count.parse().expect("a number"));
    generated::compare(0, count, |line| println!("{line}"));
}

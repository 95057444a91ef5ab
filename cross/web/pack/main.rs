//! Runs wasm-bindgen on a build, and appends its JavaScript as a custom section, so that the web's player is one file.

mod reorder;

use std::error::Error;

/// `hotfoot export` finds the section by this name, and by its size, which always takes five bytes.
const SECTION: &[u8] = b"\x0chotfoot-glue";

fn main() -> Result<(), Box<dyn Error>> {
    let [_, built, packed] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: hotfoot-web-pack BUILT.wasm PACKED.wasm".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    let mut bound =
        bindgen.input_path(built).no_modules(true)?.omit_default_module_path(true).generate_output()?;
    let section = [SECTION, bound.js().as_bytes()].concat();
    let size =
        [0, 7, 14, 21, 28].map(|shift| (section.len() >> shift & 0x7f) as u8 | u8::from(shift < 28) << 7);
    let mut module = bound.wasm_mut().emit_wasm();
    // A browser's profiler shows the names.
    if std::env::var_os("HOTFOOT_KEEP_NAMES").is_none() {
        module = reorder::by_name(&module)?;
    }
    Ok(std::fs::write(packed, [&module, &[0][..], &size, &section].concat())?)
}

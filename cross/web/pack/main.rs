//! Runs wasm-bindgen on a build and shrinks it. What `hotfoot export` needs is appended in custom sections, so that the
//! web's player is one file.

mod functions;
mod reorder;
mod unused;

use std::error::Error;

use functions::Functions;

/// `hotfoot export` finds a section by its name, and by its size, which always takes five bytes.
fn section(name: &str, text: &str) -> Vec<u8> {
    let contents = [&[name.len() as u8], name.as_bytes(), text.as_bytes()].concat();
    let size =
        [0, 7, 14, 21, 28].map(|shift| (contents.len() >> shift & 0x7f) as u8 | u8::from(shift < 28) << 7);
    [&[0][..], &size, &contents].concat()
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, built, packed] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: hotfoot-web-pack BUILT.wasm PACKED.wasm".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    let mut bound =
        bindgen.input_path(built).no_modules(true)?.omit_default_module_path(true).generate_output()?;
    let mut module = bound.wasm_mut().emit_wasm();
    // A line for each function of a decoder: the format, and the start and the end of its body.
    let mut decoders = String::new();
    // A browser's profiler shows the names.
    if std::env::var_os("HOTFOOT_KEEP_NAMES").is_none() {
        let functions = Functions::read(&module)?;
        let is_unused = functions.only_behind(unused::NEVER_CALLED);
        let order = reorder::by_likeness(&module, &functions, &is_unused);
        module =
            reorder::apply(&module, functions.imported, &order, &is_unused).map_err(|why| why.to_string())?;
        let moved = Functions::read(&module)?.all;
        for (format, entries) in unused::DECODERS {
            let is_part = functions.only_behind(entries);
            for (function, _) in moved.iter().zip(&order).filter(|&(_, &old)| is_part[old]) {
                decoders += &format!("{format} {} {}\n", function.body.start, function.body.end);
            }
        }
    }
    let sections = [section("hotfoot-decoders", &decoders), section("hotfoot-glue", bound.js())];
    Ok(std::fs::write(packed, [module, sections.concat()].concat())?)
}

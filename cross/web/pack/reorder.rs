//! Sorts a module's functions by name, and drops the names. Like code then lies together, which gzip packs a tenth
//! smaller than wasm-bindgen's order by size.

use std::collections::HashMap;
use std::convert::Infallible;
use std::error::Error;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload,
    TypeRef,
};

type Outcome<T = ()> = Result<T, reencode::Error<Infallible>>;

struct Reorder {
    /// The old place of each of the module's own functions, in the new order.
    order: Vec<usize>,
    /// By old index. Imported functions keep theirs.
    new_indices: HashMap<u32, u32>,
}

pub fn by_name(module: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut imported, mut own, mut names) = (0, 0, HashMap::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                imported =
                    imports.into_imports().flatten().filter(|it| matches!(it.ty, TypeRef::Func(_))).count();
            }
            Payload::FunctionSection(functions) => own = functions.count() as usize,
            Payload::CustomSection(section) => {
                let KnownCustom::Name(kinds) = section.as_known() else { continue };
                for kind in kinds {
                    let Name::Function(map) = kind? else { continue };
                    names
                        .extend(map.into_iter().flatten().map(|naming| (naming.index as usize, naming.name)));
                }
            }
            _ => {}
        }
    }
    let mut order: Vec<_> = (0..own).collect();
    order.sort_by_key(|place| names.get(&(imported + place)).map(|name| name.trim_start_matches(['<', '&'])));
    let index = |place: usize| (imported + place) as u32;
    let new_indices = order.iter().enumerate().map(|(new, &old)| (index(old), index(new))).collect();
    let mut sorted = Module::new();
    Reorder { order, new_indices }
        .parse_core_module(&mut sorted, Parser::new(0), module)
        .map_err(|why| why.to_string())?;
    Ok(sorted.finish())
}

impl Reencode for Reorder {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Outcome<u32> {
        Ok(self.new_indices.get(&old).copied().unwrap_or(old))
    }

    fn parse_function_section(&mut self, to: &mut FunctionSection, from: FunctionSectionReader) -> Outcome {
        let types = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|&old| _ = to.function(types[old]));
        Ok(())
    }

    fn parse_code_section(&mut self, to: &mut CodeSection, from: CodeSectionReader) -> Outcome {
        let bodies = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.clone().into_iter().try_for_each(|old| self.parse_function_body(to, bodies[old].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Outcome {
        Ok(())
    }
}

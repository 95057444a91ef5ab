//! A module's own functions, and their call graph.

use std::ops::Range;

use wasmparser::{ElementItems, ExternalKind, KnownCustom, Name, Operator, Parser, Payload, TypeRef};

/// Smaller functions never count as entries. The compiler merges identical ones, so their names may mislead.
const MIN_ENTRY_BYTES: usize = 256;

#[derive(Default)]
pub struct Function {
    /// Without the hashes of its crates.
    pub name: String,
    /// The place of its body in the module.
    pub body: Range<usize>,
    callees: Vec<usize>,
}

/// The imported functions are left out, so an index here is the module's less `imported`.
#[derive(Default)]
pub struct Functions {
    pub all: Vec<Function>,
    pub imported: usize,
    /// Those that may run without a direct call: the exports, and those whose address is taken.
    roots: Vec<usize>,
}

fn without_hashes(name: &str) -> String {
    let is_hash = |text: &str| text.len() > 8 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    name.split(['[', ']']).filter(|part| !is_hash(part)).collect()
}

impl Functions {
    pub fn read(module: &[u8]) -> wasmparser::Result<Self> {
        let Self { mut all, mut imported, mut roots } = Self::default();
        for payload in Parser::new(0).parse_all(module) {
            let own = move |index: u32| (index as usize).checked_sub(imported);
            match payload? {
                Payload::ImportSection(imports) => {
                    imported = imports
                        .into_imports()
                        .flatten()
                        .filter(|it| matches!(it.ty, TypeRef::Func(_)))
                        .count();
                }
                Payload::ExportSection(exports) => {
                    let functions = exports.into_iter().flatten().filter(|it| it.kind == ExternalKind::Func);
                    roots.extend(functions.filter_map(|export| own(export.index)));
                }
                Payload::StartSection { func, .. } => roots.extend(own(func)),
                Payload::ElementSection(elements) => {
                    for element in elements {
                        let ElementItems::Functions(indices) = element?.items else {
                            panic!("the linker lists a table's functions by index")
                        };
                        roots.extend(indices.into_iter().flatten().filter_map(own));
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    let mut callees = Vec::new();
                    for operator in body.get_operators_reader()? {
                        if let Operator::Call { function_index }
                        | Operator::ReturnCall { function_index }
                        | Operator::RefFunc { function_index } = operator?
                        {
                            callees.extend(own(function_index));
                        }
                    }
                    let Range { start, end } = body.range();
                    all.push(Function { name: String::new(), body: start as usize..end as usize, callees });
                }
                Payload::CustomSection(section) => {
                    let KnownCustom::Name(kinds) = section.as_known() else { continue };
                    for kind in kinds {
                        let Name::Function(map) = kind? else { continue };
                        for naming in map.into_iter().flatten() {
                            own(naming.index).inspect(|&index| all[index].name = without_hashes(naming.name));
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(Self { all, imported, roots })
    }

    /// For each function, whether it can run only by way of an entry: one whose name starts with one of these.
    pub fn only_behind(&self, entries: &[&str]) -> Vec<bool> {
        let (mut is_behind, mut pending) = (vec![true; self.all.len()], self.roots.clone());
        while let Some(index) = pending.pop() {
            let Function { name, body, callees } = &self.all[index];
            let is_entry =
                || body.len() >= MIN_ENTRY_BYTES && entries.iter().any(|start| name.starts_with(start));
            if is_behind[index] && !is_entry() {
                is_behind[index] = false;
                pending.extend(callees);
            }
        }
        is_behind
    }
}

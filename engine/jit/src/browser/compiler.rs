//! Has the browser compile a function as a module of its own, and puts that in this program's table of functions.
#![allow(unsafe_code)]

use std::cell::RefCell;

use cranelift_codegen::ir::Function;
use cranelift_codegen::isa::{CallConv, TargetFrontendConfig};
use js_sys::WebAssembly::{Instance, Module, Table};
use js_sys::{Object, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

use super::translate::{EXPORT, IMPORTED, IMPORTS, translate};
use crate::backend::Job;
use crate::code::Entry;

thread_local! {
    /// Places in the table that are free again.
    static FREE: RefCell<Vec<u32>> = RefCell::default();
}

pub(crate) struct MachineCode {
    pub entry: Entry,
    index: u32,
}

impl Drop for MachineCode {
    fn drop(&mut self) {
        let _ = table().set_raw(self.index, &JsValue::NULL);
        FREE.with_borrow_mut(|free| free.push(self.index));
    }
}

pub(crate) struct Compiler;

impl Compiler {
    pub fn new() -> Result<Self, String> {
        const EMPTY_MODULE: &[u8] = b"\0asm\x01\0\0\0";
        Module::new(&Uint8Array::from(EMPTY_MODULE))
            .map(|_| Self)
            .map_err(|_| "this page may not compile".to_owned())
    }

    pub fn target(&self) -> TargetFrontendConfig {
        let pointer_width = target_lexicon::PointerWidth::U32;
        TargetFrontendConfig { default_call_conv: CallConv::SystemV, pointer_width, page_size_align_log2: 16 }
    }

    /// The job is always done when this returns. The browser's first code is quick to make, and it optimises later.
    pub fn work_on(&self, job: &Job, function: Function, _is_new: bool, _waits: bool) {
        job.get_or_init(|| {
            link(&translate(function)?).map_err(|why| format!("the browser refused it: {why:?}"))
        });
    }
}

fn table() -> Table {
    wasm_bindgen::function_table().unchecked_into()
}

pub(super) fn property(of: &JsValue, name: &str) -> JsValue {
    Reflect::get(of, &name.into()).unwrap_or_default()
}

fn link(module: &[u8]) -> Result<MachineCode, JsValue> {
    let (imports, shared) = (Object::new(), Object::new());
    let stack_pointer = property(&wasm_bindgen::exports(), "__stack_pointer");
    for (name, value) in IMPORTED.into_iter().zip([wasm_bindgen::memory(), table().into(), stack_pointer]) {
        Reflect::set(&shared, &name.into(), &value)?;
    }
    Reflect::set(&imports, &IMPORTS.into(), &shared)?;
    let instance = Instance::new(&Module::new(&Uint8Array::from(module))?, &imports)?;
    let index = FREE.with_borrow_mut(Vec::pop).map_or_else(|| table().grow(1), Ok)?;
    table().set_raw(index, &property(&instance.exports(), EXPORT))?;
    // SAFETY: a function pointer is an index into that table, and the function was made with `Entry`'s signature.
    Ok(MachineCode { entry: unsafe { std::mem::transmute::<u32, Entry>(index) }, index })
}

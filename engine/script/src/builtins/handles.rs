//! Nodes, handles and closures as Rhai's library compares and prints them.

use std::rc::Rc;

use rhai::{Engine, NativeCallContext};

use crate::value::Target;
use crate::vm::vm_of;
use crate::{Closure, Handle, Node, Result};

pub(super) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Node>("node");
    engine.register_type_with_name::<Handle>("handle");
    engine.register_type_with_name::<Rc<Closure>>("Fn");
    engine.register_fn("==", |a: Node, b: Node| a == b);
    engine.register_fn("!=", |a: Node, b: Node| a != b);
    engine.register_fn("==", |a: Handle, b: Handle| a == b);
    engine.register_fn("!=", |a: Handle, b: Handle| a != b);
    let name = |closure: &mut Rc<Closure>| closure.name().to_owned();
    engine.register_get("name", name).register_fn("name", name);
    let is_anonymous = |closure: &mut Rc<Closure>| matches!(closure.target, Target::Closure { .. });
    engine.register_get("is_anonymous", is_anonymous).register_fn("is_anonymous", is_anonymous);
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |context: NativeCallContext, node: &mut Node| -> Result<String> {
            Ok(vm_of(context.tag())?.host().node_name(*node))
        });
        engine.register_fn(name, |handle: &mut Handle| handle.kind.name.to_owned());
        engine.register_fn(name, |closure: &mut Rc<Closure>| format!("Fn({})", closure.name()));
    }
}

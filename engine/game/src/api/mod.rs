//! Everything that scripts can call, each declared once with its types and help text.
//!
//! Checks go by parameters' names: a string given as `action` must name an action, and so on.

mod audio;
mod canvas;
mod colours;
mod figures;
mod formats;
mod input;
mod maps;
mod menus;
mod node;
mod node_lists;
mod physics;
mod properties;
mod rebinding;
mod save;
mod tasks;
mod testing;
mod visuals;
mod world;

use std::rc::Rc;

pub(crate) use canvas::canvas_of;
use hotfoot_script::Api;
use hotfoot_script::api::{IntoNative, Role};
use hotfoot_world::NodeType;
pub(crate) use input::unknown_action;
pub(crate) use node_lists::NodeLists;

thread_local! {
    static API: Rc<Api> = Rc::new(declare());
}

pub(crate) fn shared() -> Rc<Api> {
    API.with(Rc::clone)
}

fn declare() -> Api {
    let mut api = Api::default();
    colours::declare(&mut api);
    formats::declare(&mut api);
    properties::declare(&mut api);
    node::declare(&mut api);
    tasks::declare(&mut api);
    world::declare(&mut api);
    input::declare(&mut api);
    rebinding::declare(&mut api);
    physics::declare(&mut api);
    maps::declare(&mut api);
    canvas::declare(&mut api);
    figures::declare(&mut api);
    menus::declare(&mut api);
    audio::declare(&mut api);
    save::declare(&mut api);
    visuals::declare(&mut api);
    testing::declare(&mut api);
    api
}

/// Declares a method that only one type of node has.
fn method_of<Args>(
    api: &mut Api,
    node_type: NodeType,
    signature: &str,
    help: &str,
    body: impl IntoNative<Args>,
) {
    let mut native = body.into_native(Role::Function, signature, help);
    native.node_types = 1 << node_type as u32;
    api.declare(native);
}

/// A Rust type for one kind of handle, with the handle's number inside.
macro_rules! handle {
    ($type:ident, $name:literal) => {
        #[derive(Clone, Copy)]
        pub(super) struct $type(u64);

        impl $type {
            const KIND: &hotfoot_script::HandleKind = {
                static KIND: hotfoot_script::HandleKind = hotfoot_script::HandleKind { name: $name };
                &KIND
            };

            fn value(self) -> hotfoot_script::Value {
                hotfoot_script::Value::Handle(hotfoot_script::Handle { kind: Self::KIND, id: self.0 })
            }
        }

        impl hotfoot_script::Param for $type {
            const KINDS: hotfoot_script::Kinds = hotfoot_script::Kind::Handle.only();
            const REFINE: Option<fn(&hotfoot_script::Value) -> bool> =
                Some(|value| matches!(value, hotfoot_script::Value::Handle(handle) if std::ptr::eq(handle.kind, Self::KIND)));

            fn name() -> String {
                $name.to_owned()
            }

            #[inline]
            fn from_value(value: hotfoot_script::Value) -> Option<Self> {
                if let hotfoot_script::Value::Handle(handle) = value { Some(Self(handle.id)) } else { None }
            }
        }

        impl hotfoot_script::Returned for $type {
            const KINDS: hotfoot_script::Kinds = hotfoot_script::Kind::Handle.only();

            fn name() -> String {
                $name.to_owned()
            }

            fn into_result(self) -> hotfoot_script::Result<hotfoot_script::Value> {
                Ok(self.value())
            }
        }
    };
}
use handle;

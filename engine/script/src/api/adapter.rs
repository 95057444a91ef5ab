//! Makes a [`Native`] of a Rust function, with ways in for the interpreter and for machine code.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use glam::DVec2;

use super::convert::{Param, Returned};
use super::native::{Body, Native, NativeEntry, NodeEntry, Parameter, Role};
use crate::vm::deliver;
use crate::{Kind, Kinds, Node, Result, Slot, Value, Vm};

/// A body whose types are known when Hotfoot is built.
trait Typed: Body {
    const ARITY: usize;

    /// Only where it has a [`Body::node_entry`].
    fn call_on_node(&self, vm: &Vm, node: Node, vector: DVec2) -> Result<Value>;
}

/// A Rust function that takes the [`Vm`] and then [`Param`]s, and gives a [`Returned`].
pub trait IntoNative<Args> {
    fn into_native(self, role: Role, signature: &str, help: &str) -> Native;
}

struct Adapter<F, Args>(F, PhantomData<Args>);

const fn is_node_and_vector(parameters: &[Kinds]) -> bool {
    match parameters {
        [node] => node.is_only(Kind::Node),
        [node, vector] => node.is_only(Kind::Node) && vector.is_only(Kind::Vector),
        _ => false,
    }
}

#[inline(always)]
fn take<P: Param>(argument: Value) -> Result<P> {
    Ok(P::from_value(argument).ok_or("a wrong argument got through")?)
}

unsafe extern "C" fn native_entry<B: Typed>(vm: &Vm, body: *const (), frame: *const Slot) -> bool {
    // SAFETY: the promises of `compile::boundary`; `body` is the `B` that gave this entry.
    let (body, slots) = unsafe { (&*body.cast::<B>(), vm.stack.claim(frame, 1 + B::ARITY)) };
    deliver(vm, &slots[0], || body.call(vm, &slots[1..]))
}

/// As `native_entry`, with the arguments in registers. Without a second, `x` and `y` are not looked at.
unsafe extern "C" fn node_entry<B: Typed>(
    vm: &Vm,
    body: *const (),
    frame: *const Slot,
    node: Node,
    x: f64,
    y: f64,
) -> bool {
    // SAFETY: as in `native_entry`.
    let (body, slots) = unsafe { (&*body.cast::<B>(), vm.stack.claim(frame, 1)) };
    deliver(vm, &slots[0], || body.call_on_node(vm, node, DVec2::new(x, y)))
}

macro_rules! adapt {
    ($count:literal $($param:ident $index:tt)*) => {
        impl<F, R: Returned, $($param: Param),*> Body for Adapter<F, (R, $($param,)*)>
        where
            F: Fn(&Vm, $($param),*) -> R,
        {
            #[inline(always)]
            fn call(&self, vm: &Vm, _arguments: &[Slot]) -> Result<Value> {
                (self.0)(vm, $(take::<$param>(_arguments[$index].take())?),*).into_result()
            }

            fn entry(&self) -> Option<NativeEntry> {
                Some(native_entry::<Self>)
            }

            fn node_entry(&self) -> Option<NodeEntry> {
                if const { is_node_and_vector(&[$($param::KINDS),*]) } { Some(node_entry::<Self>) } else { None }
            }
        }

        impl<F, R: Returned, $($param: Param),*> Typed for Adapter<F, (R, $($param,)*)>
        where
            F: Fn(&Vm, $($param),*) -> R,
        {
            const ARITY: usize = $count;

            #[inline(always)]
            fn call_on_node(&self, vm: &Vm, _node: Node, _vector: DVec2) -> Result<Value> {
                (self.0)(vm, $(take::<$param>(if $index == 0 { Value::Node(_node) } else { Value::Vector(_vector) })?),*)
                    .into_result()
            }
        }

        impl<F, R: Returned, $($param: Param),*> IntoNative<(R, $($param,)*)> for F
        where
            F: Fn(&Vm, $($param),*) -> R + 'static,
        {
            fn into_native(self, role: Role, signature: &str, help: &str) -> Native {
                let body = Box::new(Adapter::<F, (R, $($param,)*)>(self, PhantomData));
                let native = Native::new(role, signature, help, vec![$(Parameter::of::<$param>()),*], body);
                Native { returns: R::KINDS, returns_name: R::name(), ..native }
            }
        }
    };
}

adapt!(0);
adapt!(1 A 0);
adapt!(2 A 0 B 1);
adapt!(3 A 0 B 1 C 2);
adapt!(4 A 0 B 1 C 2 D 3);
adapt!(5 A 0 B 1 C 2 D 3 E 4);
adapt!(6 A 0 B 1 C 2 D 3 E 4 G 5);

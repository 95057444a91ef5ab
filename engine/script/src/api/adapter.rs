//! Makes a [`Native`] of a Rust function.

use super::convert::{Param, Returned};
use super::native::{Native, Parameter, Role};
use crate::{Result, Value, Vm};

/// A Rust function that takes the [`Vm`] and then [`Param`]s, and gives a [`Returned`].
pub trait IntoNative<Args> {
    fn into_native(self, role: Role, signature: &str, help: &str) -> Native;
}

#[inline(always)]
fn take<P: Param>(argument: Value) -> Result<P> {
    Ok(P::from_value(argument).ok_or("a wrong argument got through")?)
}

macro_rules! adapt {
    ($($param:ident $index:tt)*) => {
        impl<F, R: Returned, $($param: Param),*> IntoNative<(R, $($param,)*)> for F
        where
            F: Fn(&Vm, $($param),*) -> R + 'static,
        {
            fn into_native(self, role: Role, signature: &str, help: &str) -> Native {
                let body = Box::new(move |vm: &Vm, _arguments: &mut [Value], result: &mut Value| {
                    self(vm, $(take::<$param>(_arguments[$index].take())?),*).into_result().map(|value| result.fill(value))
                });
                let native = Native::new(role, signature, help, vec![$(Parameter::of::<$param>()),*], body);
                Native { returns: R::KINDS, returns_name: R::name(), ..native }
            }
        }
    };
}

adapt!();
adapt!(A 0);
adapt!(A 0 B 1);
adapt!(A 0 B 1 C 2);
adapt!(A 0 B 1 C 2 D 3);
adapt!(A 0 B 1 C 2 D 3 E 4);
adapt!(A 0 B 1 C 2 D 3 E 4 G 5);

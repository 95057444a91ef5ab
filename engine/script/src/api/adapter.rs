//! Makes a [`Native`] of a Rust function.

use super::convert::{Param, Returned};
use super::native::{Native, Parameter, Role};
use crate::{Result, Value, Vm};

/// A Rust function that takes the [`Vm`] and then [`Param`]s, and gives a [`Returned`].
pub trait IntoNative<Args> {
    fn into_native(self, role: Role, signature: &str, help: &str) -> Native;
}

/// As above, where the first [`Param`] is taken by `&mut`.
pub trait IntoChanging<Args> {
    fn into_changing(self, signature: &str, help: &str) -> Native;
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

macro_rules! adapt_changing {
    ($($param:ident $index:tt)*) => {
        impl<F, R: Returned, T: Param + Returned, $($param: Param),*> IntoChanging<(R, T, $($param,)*)> for F
        where
            F: Fn(&Vm, &mut T, $($param),*) -> R + 'static,
        {
            fn into_changing(self, signature: &str, help: &str) -> Native {
                let body = Box::new(move |vm: &Vm, arguments: &mut [Value], result: &mut Value| {
                    let mut receiver = take::<T>(arguments[0].take())?;
                    let returned = self(vm, &mut receiver, $(take::<$param>(arguments[$index].take())?),*);
                    arguments[0].set(receiver.into_result()?);
                    returned.into_result().map(|value| result.fill(value))
                });
                let parameters = vec![Parameter::of::<T>(), $(Parameter::of::<$param>()),*];
                let native = Native::new(Role::Function, signature, help, parameters, body);
                Native { returns: R::KINDS, returns_name: R::name(), changes_receiver: true, ..native }
            }
        }
    };
}

adapt_changing!();
adapt_changing!(A 1);
adapt_changing!(A 1 B 2);

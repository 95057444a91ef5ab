//! Remembers which of Rhai's functions a call came to, so that the next with the same types goes straight there.

use std::any::TypeId;

use rhai::{Caches, Dynamic, EvalContext, NativeCallContext, Position, Scope};

use crate::ir::Resolved;
use crate::value::size::check_text_made;
use crate::{Result, Vm};

/// Sets of argument types for one call. One that sees more looks the rest up every time.
const MOST: usize = 4;

impl Resolved {
    /// As [`Vm::call_library`], keeping the first argument.
    #[inline]
    pub fn call(&self, vm: &Vm, name: &str, arguments: &mut [&mut Dynamic]) -> Result<Dynamic> {
        check_text_made(name, arguments)?;
        // It stays borrowed while the function runs, which may come back to this very call.
        let known = self.0.borrow();
        let has_types = |types: &[TypeId]| {
            types.iter().copied().eq(arguments.iter().map(|argument| Dynamic::type_id(argument)))
        };
        let Some((_, function)) = known.iter().find(|(types, _)| has_types(types)) else {
            let is_full = known.len() == MOST;
            drop(known);
            return if is_full {
                vm.call_library(name, true, arguments)
            } else {
                self.resolve(vm, name, arguments)
            };
        };
        // A function that takes its first argument by value would leave nothing in its place.
        let first = (!function.is_method()).then(|| arguments[0].clone());
        let engine = &vm.api().library.engine;
        let context = function.has_context().then(|| {
            NativeCallContext::new_with_all_fields(engine, name, None, vm.idle_rhai(), Position::NONE)
        });
        let result = match (function.get_plugin_fn(), function.get_native_fn()) {
            (Some(plugin), _) => plugin.call(context, arguments),
            (_, Some(native)) => native(context, arguments),
            _ => vm.call_library(name, true, arguments),
        };
        if let Some(first) = first {
            *arguments[0] = first;
        }
        result
    }

    /// Rhai does not say what it has found, but leaves it in a cache, if that has seen the call before.
    #[cold]
    fn resolve(&self, vm: &Vm, name: &str, arguments: &mut [&mut Dynamic]) -> Result<Dynamic> {
        let types = arguments.iter().map(|argument| Dynamic::type_id(argument)).collect();
        let (mut global, mut caches) = (vm.idle_rhai().clone(), Caches::new());
        let seen = &mut caches.fn_resolution_cache_mut().bloom_filter;
        (0..size_of_val(seen) as u64 * 8).for_each(|hash| _ = seen.mark(hash));
        let engine = &vm.api().library.engine;
        let result = EvalContext::new(engine, &mut global, &mut caches, &mut Scope::new(), None)
            .call_native_fn_raw(name, true, arguments);
        let found = &caches.fn_resolution_cache_mut().dict;
        if let (1, Some(Some(entry)), Ok(mut known)) =
            (found.len(), found.values().next(), self.0.try_borrow_mut())
        {
            known.push((types, entry.func.clone()));
        }
        result
    }
}

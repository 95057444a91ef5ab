//! Random numbers, from the game's generator or from a script's own, and noise.

use glam::DVec2;
use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Array, Value, Vm};
use hotfoot_world::noise::simplex;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::SeedableRng;

use crate::host::HostAccess;
use crate::random::{Generator, Random};

const SECTION: &str = "Random numbers";

pub(super) fn declare(api: &mut Api) {
    macro_rules! functions {
        ($($signature:literal $method:ident($($argument:ident: $type:ty),*) $help:literal;)*) => {
            api.section(SECTION, Availability::Game);
            $(api.function($signature, $help, |vm: &Vm, $($argument: $type),*| {
                vm.state_mut().random.$method($($argument),*)
            });)*
            let help = "Starts these functions afresh, as `--seed` does.";
            api.function("random_seed(seed)", help, |vm: &Vm, seed: i64| {
                vm.state_mut().random = Pcg32::seed_from_u64(seed as u64);
            });

            api.section(SECTION, Availability::Constants);
            let help = "A generator with numbers of its own. It is a value: a copy goes on by itself, and it can be saved.";
            api.function("generator(seed)", help, |_: &Vm, seed: i64| Generator::new(seed));
            $(api.changing(concat!("generator.", $signature), $help, |_: &Vm, generator: &mut Generator, $($argument: $type),*| {
                generator.$method($($argument),*)
            });)*
        };
    }
    functions! {
        "random()" fraction() "A float from 0 up to, but never, 1. The same seed gives the same numbers.";
        "random_range(low, high)" float(low: f64, high: f64) "A float from `low` up to `high`.";
        "random_int(low, high)" int(low: i64, high: i64) "An integer from `low` to `high`, both included.";
        "random_item(array)" item(array: Array) "One of its items, or `()` if it is empty.";
        "shuffled(array)" shuffled(items: Vec<Value>) "A copy with its items in a random order.";
    }

    let help =
        "Smooth simplex noise from -1 to 1, with hills about 1 apart: scale the point to make them wider.";
    api.function("noise(point, seed)", help, |_: &Vm, point: DVec2, seed: i64| simplex(point, seed as u64));
    api.function("noise(point, seed)", "The same along a line.", |_: &Vm, x: f64, seed: i64| {
        simplex(DVec2::new(x, 0.0), seed as u64)
    });
}

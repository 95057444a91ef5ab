//! Compares generated programs. `HOTFOOT_PROGRAMS` says how many, and `HOTFOOT_FIRST_SEED` where to start.
//! Under valgrind, machine code needs `--smc-check=all-non-file`.

use hotfoot_script::{Api, Kind, Kinds};

use crate::generated::{PROGRAMS, compare};

#[test]
fn the_grammar_has_every_function_of_arrays_maps_and_strings() {
    let (api, grammar) = (Api::default(), include_str!("generated/grammar.txt"));
    let takes_one =
        |taken: &Vec<Kinds>| taken.first().and_then(|first| first.single()).is_some_and(Kind::has_length);
    let names = api.function_names().filter(|name| api.library_signatures(name).iter().any(takes_one));
    let missing: Vec<_> = names
        .filter(|name| !['.', ' '].iter().any(|before| grammar.contains(&format!("{before}{name}("))))
        .collect();
    assert_eq!(missing, [""; 0]);
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

#[test]
fn programs_do_the_same_however_they_are_run() {
    compare(setting("HOTFOOT_FIRST_SEED", 0), setting("HOTFOOT_PROGRAMS", PROGRAMS), |line| {
        println!("{line}")
    });
}

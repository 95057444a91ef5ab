//! Compiled code that meets what it was not made for, and what a reload has compiled again.

use hotfoot_script::{Execution, Value};

use crate::rig::Rig;
use crate::world::HERO;

#[test]
fn a_long_loop_goes_on_rightly_whatever_changes_under_it() {
    for change in [
        "all[1].extra = 1;",
        "all[1] = #{ a: 0, n: 5, x: 1 };",
        "all[1].remove(\"x\"); all[1].x = 2;",
        "all[1].n = 0.5;",
        "sum = sum.to_float();",
        "this.kept = all;",
        "all.push(#{ n: 1, x: 3 });",
        "all[0].n = 9223372036854775807;",
    ] {
        let script = format!(
            "let kept; fn part(item) {{ item.n + item.x }}
             fn f() {{
                 let all = [#{{ n: 1, x: 2 }}, #{{ n: 3, x: 4 }}]; let sum = 0;
                 for pass in 0..3000 {{
                     for i in 0..all.len() {{ all[i].n += 1; }}
                     sum += part(all[pass % 2]);
                     if pass == 2000 {{ {change} }}
                 }}
                 [sum, all, this.kept]
             }}"
        );
        let [interpreted, others @ ..] = [Execution::Interpreted, Execution::Compiled, Execution::Mixed]
            .map(|execution| Rig::playing(execution, &script).call_on(HERO, "f", &[]));
        assert!(others.iter().all(|other| *other == interpreted), "{change}: {interpreted:?} or {others:?}");
    }
}

#[test]
fn a_property_is_read_again_after_whatever_may_have_changed_it() {
    for change in
        ["this.rotation += 1.0;", "turn();", "let me = this; me.rotation = pass;", "[1].for_each(|| turn());"]
    {
        let script = format!(
            "fn turn() {{ for i in 0..2 {{ this.rotation += 0.5; }} }}
             fn f() {{
                 let sum = this.rotation;
                 for pass in 0..3000 {{
                     sum += this.rotation + this.rotation;
                     if pass % 7 == 0 {{ {change} }}
                     sum += this.rotation;
                 }}
                 sum
             }}"
        );
        let [interpreted, compiled] = [Execution::Interpreted, Execution::Compiled]
            .map(|execution| Rig::playing(execution, &script).call_on(HERO, "f", &[]).unwrap());
        assert!(compiled == interpreted && compiled != "0.0", "{change}: {interpreted} or {compiled}");
    }
}

#[test]
fn an_error_in_an_inlined_call_has_its_callers() {
    let script =
        "fn inner(n) {\n  6 / n\n}\nfn middle(n) {\n  inner(n) + 1\n}\nfn outer(n) {\n  middle(n) * 2\n}";
    let rig = Rig::playing(Execution::Compiled, script);
    (0..3).for_each(|_| assert_eq!(rig.call_on(HERO, "outer", &[Value::Int(2)]).unwrap(), "8"));
    assert_eq!(rig.vm.interpreted_functions().iter().find(|why| why.starts_with("`outer`")), None);
    let problem = rig.call_on(HERO, "outer", &[Value::Int(0)]).unwrap_err();
    let stack: Vec<_> =
        problem.stack.iter().map(|caller| format!("{} {}", caller.function, caller.place)).collect();
    assert_eq!(stack, ["`inner` hero:2:5", "`middle` hero:5:3", "`outer` hero:8:3"]);
}

#[test]
fn a_reload_compiles_only_what_was_edited() {
    let script = |above: &str, factor: u32| {
        format!(
            "import \"util\" as util; {above} let items = [#{{ hp: 1 }}];
             fn same() {{ this.items[0].hp += util::one(); `hp ${{this.items.map(|item| item.hp)}}` }}
             fn edited() {{ this.items.len() * {factor} }}"
        )
    };
    let mut rig = Rig::new(Execution::Compiled);
    rig.load("util", "fn one() { [1][0] }").unwrap();
    rig.play(HERO, "hero", &script("", 2));
    let compiled_by_playing = |rig: &Rig| {
        let before = hotfoot_jit::compiled_so_far();
        (0..8).for_each(|_| _ = [rig.call("same"), rig.call("edited")]);
        assert!(
            rig.vm
                .interpreted_functions()
                .iter()
                .all(|why| !why.starts_with("`same`") && !why.starts_with("`edited`"))
        );
        hotfoot_jit::compiled_so_far() - before
    };
    assert!(compiled_by_playing(&rig) >= 2);
    rig.reload("hero", &script("// Moved down.\nfn added() {}\n", 2)).unwrap();
    assert_eq!(compiled_by_playing(&rig), 0);
    rig.reload("util", "fn added() {} fn one() { [1][0] }").unwrap();
    rig.reload("hero", &script("", 3)).unwrap();
    assert_eq!((compiled_by_playing(&rig), rig.call("edited")), (1, "3".to_owned()));
}

//! Going back to a snapshot gives the same game again.

use crate::rig::{BACK_ENDS, Rig};
use crate::world::{FOE, HERO};

const SCRIPT: &str = r#"
    let ticks = 0;
    let grid = [[0, 0], [0, 0]];
    let bag = #{names: []};
    let path = [vec2(0, 0)];
    let counter = { let count = 0; [|| count += 1, || count] };
    fn tick() {
        for i in 0..2 { this.grid[i][1] += 1; this.path[0].x += 1.0; }
        this.ticks += 1;
        this.bag.names.push(`n${this.ticks}`);
        this.counter[0].call();
        [this.ticks, this.grid, this.bag, this.path, this.counter[1].call()]
    }
    fn count() { this.counter[0].call(); }
    fn forget() { this.counter = (); }
"#;

#[test]
fn a_snapshot_is_untouched_by_later_changes_and_can_be_used_again() {
    for execution in BACK_ENDS {
        let rig = Rig::playing(execution, SCRIPT);
        rig.call("tick");
        let (snapshot, hash) = (rig.vm.snapshot(), rig.state_hash());
        for _ in 0..3 {
            let wanted = r#"[2, [[0, 2], [0, 2]], #{"names": ["n1", "n2"]}, [(4.0, 0.0)], 2]"#;
            assert_eq!(rig.call("tick"), wanted);
            rig.call("forget");
            rig.vm.restore(&snapshot);
            assert_eq!(rig.state_hash(), hash);
        }
    }
}

#[test]
fn a_captured_variable_is_part_of_the_hash() {
    for execution in BACK_ENDS {
        let rig = Rig::playing(execution, SCRIPT);
        let before = rig.state_hash();
        rig.call("count");
        assert_ne!(rig.state_hash(), before);
    }
}

#[test]
fn nodes_get_back_the_scripts_that_they_had() {
    for execution in BACK_ENDS {
        let mut rig = Rig::playing(execution, "fn f() { 1 }");
        rig.call("f");
        let snapshot = rig.vm.snapshot();
        rig.reload("hero", "fn f() { 2 }").unwrap();
        rig.play(FOE, "foe", "");
        assert_eq!(rig.call("f"), "2");
        rig.vm.restore(&snapshot);
        assert_eq!(rig.call("f"), "1");
        assert_eq!(rig.vm.scripted_nodes(), [HERO]);
    }
}

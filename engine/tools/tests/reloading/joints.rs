use crate::rig::{Rig, SCENE, SCRIPT};

const REPORT: &str = "fn ready() { physics.gravity = vec2(0, 1000); }
    fn update(dt) { if time.tick % 100 == 0 { print(this.Load.position.y.round()); } }";
const HANGING: &str = r#"script = "scripts/main.rhai"
[Load]
type = "DynamicBody"
position = [0, 50]
[Load.Shape]
type = "CollisionShape"
[Tie]
type = "Joint"
kind = "rope"
b = "../Load"
damping = 20
"#;

#[test]
fn edits_reach_a_joint_that_holds_a_sleeping_body_and_keep_its_anchors() {
    let mut rig = Rig::new(&[(SCENE, HANGING), (SCRIPT, REPORT)]);
    rig.expect(100, "50.0");
    for (old, new, height) in [
        ("damping = 20", "damping = 20\nlength = 80", "80.0"),
        ("\"rope\"", "\"spring\"", "90.0"),
        ("length = 80", "", "60.0"),
        ("[Tie]", "[Tie]\nposition = [0, 30]", "70.0"),
    ] {
        rig.edit(SCENE, old, new);
        rig.expect(100, height);
    }
    rig.expect_no_problems();
}

fn with_arm(script) {
    let node = scene.add("Node", #{ script: script });
    node.add("Node", #{ name: "Arm", script: "scripts/parent.rhai" }).add("Node", #{ name: "Hand" });
    node
}

fn test_a_path_through_children_reads_and_writes() {
    let node = with_arm("scripts/parent.rhai");
    node.nudge(node);
    assert_eq([node.Arm.Hand.position.x, node.Arm.visible, node.Arm.count, scene.position.y], [3.0, false, 6, 12.0]);
}

fn test_a_field_or_a_key_comes_before_a_child() {
    let node = with_arm("scripts/parent.rhai");
    let hider = with_arm("scripts/hider.rhai");
    node.nudge(node);
    node.nudge(hider);
    assert_eq([hider.Arm.count, hider.find("Arm").count], [16, 0]);
    node.nudge(#{ Arm: node.Arm });
    assert_eq(node.Arm.count, 12);
}

fn test_a_child_that_has_gone_or_been_replaced_is_noticed() {
    let node = with_arm("scripts/parent.rhai");
    node.nudge(node);
    node.Arm.Hand.free();
    step(1);
    let refusal = "";
    try { node.nudge(node); } catch (error) { refusal = `${error}`; }
    assert(refusal.contains("child `Hand`"), refusal);
    let hand = node.Arm.add("Sprite", #{ name: "Hand" });
    node.nudge(node);
    assert_eq(hand.position.x, 3.0);
}

// Long arrays of children and of a group's members are kept between reads.

fn test_long_lists_follow_every_change() {
    let holder = scene.add("Node");
    let children = [];
    let members = [];
    for turn in 0..400 {
        let before = holder.children;
        let count = before.len();
        let node = if count > 0 { before[random_int(0, count - 1)] };
        switch if count < 12 { 0 } else { random_int(0, 5) } {
            0 | 1 => {
                let child = holder.add("Node", #{ groups: ["crowd"] });
                children.push(child);
                members.push(child);
            }
            2 => {
                node.free();
                step(1);
                children.retain(|other| other != node);
                members.retain(|other| other != node);
            }
            3 => {
                node.remove_from_group("crowd");
                members.retain(|other| other != node);
            }
            4 => {
                // Several between two reads, and at times more than are mended one by one.
                for other in members.extract(0, random_int(2, 20)) {
                    other.remove_from_group("crowd");
                    other.add_to_group("crowd");
                    members.push(members.shift());
                }
            }
            _ => {
                node.remove_from_group("crowd");
                node.add_to_group("crowd");
                members.retain(|other| other != node);
                members.push(node);
            }
        }
        assert_eq(before.len(), count);
        if turn % 3 != 0 {
            assert_eq(holder.children, children);
            assert_eq(group("crowd"), members);
        }
    }
}

fn test_long_lists_go_back_with_the_game() {
    let holder = scene.add("Node");
    while holder.children.len() < 10 { holder.add("Node", #{ groups: ["crowd"] }); }
    let ten = holder.children;
    step(2);
    holder.add("Node", #{ groups: ["crowd"] });
    assert_eq([holder.children.len(), group("crowd").len()], [11, 11]);
    rewind(1);
    assert_eq([holder.children, group("crowd")], [ten, ten]);
}

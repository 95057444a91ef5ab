fn refusal(value) {
    let message = "";
    try { save.set("hero", value); } catch (error) { message = `${error}`; }
    message
}

fn test_a_test_starts_empty_and_a_relaunch_keeps_its_data() {
    assert_eq(scene.launches, 1);
    relaunch();
    relaunch();
    assert_eq(scene.launches, 3);
}

fn test_keys_come_back_as_what_they_were() {
    let explored = #{ "1": "a string" };
    explored[1] = "an integer";
    explored[vec2(1, -1)] = "a vector";
    save.set("explored", explored);
    relaunch();
    assert_eq(save.get("explored", ()), explored);
    assert_eq(save.get("explored", ()).keys(), [1, vec2(1, -1), "1"]);
}

fn test_values_come_back_exactly() {
    let values = [
        0, 3, 3.0, 0.1 + 0.2, 9223372036854775807, 1e-320, 1.0 / 0.0, true, false, (), 'é', "", "a\n\"ü\" 🙂",
        vec2(0.1, -2), color(0.1, 0.2, 0.3, 0.4), [], #{}, [1, [2.0, #{ "": [()], "a b": vec2(1, 2) }]],
    ];
    for (value, index) in values { save.set(`key ${index}`, value); }
    relaunch();
    for (value, index) in values {
        let back = save.get(`key ${index}`, "missing");
        assert_eq(back, value);
        assert_eq(type_of(back), type_of(value));
    }
}

fn test_the_fallback_is_only_for_a_missing_key() {
    assert_eq(save.get("gold", 7), 7);
    assert_eq(save.get("gold"), ());
    save.set("gold", false);
    assert_eq(save.get("gold", 7), false);
}

fn test_a_value_is_copied_both_ways() {
    let bag = [1];
    save.set("bag", bag);
    bag.push(2);
    let back = save.get("bag");
    back.push(3);
    assert_eq(save.get("bag"), [1]);
}

fn test_remove_and_clear() {
    save.set("b", 1);
    save.set("a", 2);
    assert_eq(save.keys(), ["a", "b", "launches"]);
    save.remove("a");
    save.remove("a");
    assert(!save.has("a") && save.has("b"));
    save.clear();
    relaunch();
    assert_eq(save.keys(), ["launches"]);
    assert_eq(scene.launches, 1);
}

fn test_nodes_and_closures_are_refused_and_the_old_value_stays() {
    save.set("hero", 1);
    let message = refusal(#{ party: [1, scene] });
    assert(message.contains("`hero.party[1]` is a node"), message);
    assert(refusal(|| 1).contains("`hero` is a closure"));
    assert(refusal([time]).contains("cannot be saved"));
    assert_eq(save.get("hero"), 1);
}

fn test_the_deepest_value_comes_back() {
    let value = [];
    let depth = 0;
    try {
        while depth < 1000 {
            value = [value];
            depth += 1;
        }
    } catch {}
    assert(depth > 100 && depth < 1000);
    save.set("deep", value);
    assert(save.get("deep") == value);
}

fn test_it_is_part_of_the_state() {
    let before = state_hash();
    save.set("gold", 0);
    let with_integer = state_hash();
    save.set("gold", 0.0);
    assert(before != with_integer && with_integer != state_hash());
    save.remove("gold");
    assert_eq(state_hash(), before);
}

fn test_the_keys_follow_every_change() {
    save.clear();
    let known = #{};
    for turn in 0..600 {
        let key = `key ${random_int(0, 40)}`;
        let before = save.keys();
        let count = before.len();
        for change in 0..[1, 1, 3, 40][turn % 4] {
            if random() < 0.6 {
                save.set(key, turn);
                known[key] = turn;
            } else {
                save.remove(key);
                known.remove(key);
            }
            key = `key ${random_int(0, 40)}`;
        }
        if turn % 100 == 99 {
            save.clear();
            known.clear();
        }
        assert_eq([before.len(), save.keys()], [count, known.keys()]);
    }
}

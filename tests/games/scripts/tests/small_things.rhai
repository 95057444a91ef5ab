import "tests/common" as common;

const CLOSE = 0.000001;
const IDLE = 0;
const ANGRY = "angry";
const HALF = 0.5;

fn test_a_seed_repeats_the_numbers() {
    random_seed(7);
    let first = [random(), random_int(1, 1000)];
    random_seed(7);
    assert_eq([random(), random_int(1, 1000)], first);
    let rng = generator(7);
    assert_eq(rng.random(), generator(7).random());
    assert(rng.random() != generator(7).random());
}

fn test_a_generator_is_a_value_that_can_be_saved() {
    let rng = generator(1);
    rng.random();
    save.set("rng", rng);
    let copy = rng;
    let next = rng.shuffled([1, 2, 3, 4, 5, 6]);
    assert_eq(copy.shuffled([1, 2, 3, 4, 5, 6]), next);
    relaunch();
    let loaded = save.get("rng", ());
    assert_eq(loaded.shuffled([1, 2, 3, 4, 5, 6]), next);
    assert_eq(loaded, rng);
}

fn test_noise_is_smooth_and_follows_its_seed() {
    let point = vec2(3.3, -7.1);
    assert_near(noise(point, 1), noise(point + vec2(0.001, 0), 1), 0.02);
    assert(noise(point, 1) != noise(point, 2));
    let heights = [];
    for i in 0..1000 { heights.push(noise(i * 0.37, 5)); }
    heights.sort();
    assert(heights[0] >= -1 && heights[0] < -0.6 && heights[-1] <= 1 && heights[-1] > 0.6, heights);
}

fn test_the_date_is_input() {
    assert_eq(time.date().year, 2000);
    set_date("2024-02-28T23:59:59");
    step(61);
    let date = time.date();
    assert_eq([date.month, date.day, date.weekday, date.hour, date.second], [2, 29, 4, 0, 0]);
}

fn test_reparent_keeps_the_place_in_the_world() {
    let cart = scene.add("Node", #{ position: vec2(10, 0), rotation: PI / 2, scale: vec2(2, 2) });
    let box = scene.add("Node", #{ position: vec2(10, 8) });
    box.reparent(cart);
    assert_eq(box.parent, cart);
    assert_near(box.position, vec2(4, 0), CLOSE);
    assert_near(box.global_rotation, 0, CLOSE);
    assert_near(box.scale, vec2(0.5, 0.5), CLOSE);
    assert_near(cart.to_global(vec2(4, 0)), vec2(10, 8), CLOSE);
    assert_near(cart.to_local(vec2(10, 8)), vec2(4, 0), CLOSE);
    box.look_at(vec2(0, 18));
    assert_near(box.global_rotation, PI * 0.75, CLOSE);
    common::fails(|| cart.reparent(box), "below");
}

fn test_sibling_index_moves_a_node() {
    scene.Names.sibling_index = 0;
    scene.Slime.sibling_index = -1;
    assert_eq(scene.children.map(|child| child.name), ["Names", "Boss", "Slime"]);
    assert_eq(scene.Boss.sibling_index, 1);
}

fn test_gravity_can_be_changed_and_rewinds() {
    let ball = scene.add("DynamicBody");
    ball.add("CollisionShape", #{ shape: "circle", radius: 4 });
    let usual = physics.gravity;
    scene.after(0.1, || physics.gravity = vec2(600, 0));
    step(30);
    assert(ball.velocity.x > 200);
    rewind(29);
    assert_eq(physics.gravity, usual);
}

fn test_arrays() {
    let foes = [#{ name: "a", hp: 3 }, #{ name: "b", hp: 1 }, #{ name: "c", hp: 3 }];
    assert_eq(foes.min_by(|foe| foe.hp).name, "b");
    assert_eq(foes.max_by(|foe| foe.hp).name, "a");
    assert_eq([].min_by(|foe| foe.hp), ());
    foes.sort_by_key(|foe| -foe.hp);
    assert_eq(foes.map(|foe| foe.name).join(", "), "a, c, b");
    assert_eq([[1, 2].sum(), [1, 0.5].sum(), [].sum(), [vec2(1, 2), vec2(3, 4)].sum()], [3, 1.5, 0, vec2(4, 6)]);
    common::fails(|| [1, "a"].sum(), "string");
}

fn test_numbers() {
    assert_eq([wrap(-1, 0, 4), wrap(4, 0, 4), wrap(370.0, 0, 360)], [3, 0, 10.0]);
    assert_eq(wrap(vec2(-1, 11), vec2(0, 0), vec2(10, 10)), vec2(9, 1));
    assert_eq([snapped(13, 5), snapped(0.26, 0.25), snapped(vec2(7, 9), 16)], [15, 0.25, vec2(0, 16)]);
    assert_eq(`${snapped(0.31, 0.1)}`, "0.3");
    assert_eq(remap(5, 0, 10, 100, 200), 150);
    assert_eq([smoothstep(0, 2, -1), smoothstep(0, 2, 1), smoothstep(0, 2, 3)], [0.0, 0.5, 1.0]);
}

fn describe(state) {
    switch state {
        IDLE => "idle",
        1 | ANGRY => "angry",
        HALF if time.tick > 0 => "late",
        2..5 => "some",
        _ => "other",
    }
}

fn test_constants_are_switch_cases() {
    assert_eq([0, 1, "angry", 0.5, 3, "IDLE"].map(describe), ["idle", "angry", "angry", "other", "some", "other"]);
    step(1);
    assert_eq(describe(0.5), "late");
}

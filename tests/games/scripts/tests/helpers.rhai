fn test_numbers_are_written_with_so_many_digits() {
    assert_eq([to_fixed(2.5, 2), 0.1.to_fixed(0), to_fixed(3, 1), to_fixed(-1.26, 1)], ["2.50", "0", "3.0", "-1.3"]);
    assert_eq([to_fixed(2.5, 0), to_fixed(-0.125, 2), to_fixed(-0.001, 1)], ["3", "-0.13", "0.0"]);
    assert_eq([to_padded(7, 2), to_padded(123, 2), to_padded(-7, 3)], ["07", "123", "-007"]);
    let refusal = "";
    try { to_fixed(1, -1); } catch (error) { refusal = `${error}`; }
    assert(refusal.contains("from 0 to 100"), refusal);
}

fn test_angles_go_the_short_way() {
    assert_near(from_angle(PI / 2), vec2(0, 1), 1e-12);
    assert_near(from_angle(3).angle_to(from_angle(-3) * 5), TAU - 6, 1e-12);
    assert_near(lerp_angle(3, -3, 0.5), PI, 1e-12);
    assert_eq(vec2(1, 1).distance_squared_to(vec2(4, 5)), 25.0);
}

fn test_every_order_and_item_comes_up_about_as_often() {
    let counts = #{};
    for draw in 0..6000 {
        for key in [`${shuffled([1, 2, 3])}`, ["a", "b", "c", "d", "e", "f"].random_item()] {
            counts[key] = (counts[key] ?? 0) + 1;
        }
    }
    assert_eq(counts.len(), 12);
    for count in counts.values() { assert_near(count, 1000, 120); }
    assert_eq([shuffled([]), random_item([])], [[], ()]);
}

fn test_a_direction_is_the_normalized_difference_when_compiled() {
    for to in [vec2(4, -2), vec2(1, 2), vec2(-1e200, 0)] {
        assert_eq(vec2(1, 2).direction_to(to), (to - vec2(1, 2)).normalized());
    }
}

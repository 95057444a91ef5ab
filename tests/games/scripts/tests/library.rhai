import "tests/common" as common;

fn gap(a, b) { a - b }

// Hides a value's type from `check`.
fn any(value) { parse_json("{}").get("none") ?? value }

fn test_a_function_that_takes_its_first_argument_leaves_a_shared_one_whole() {
    let bytes = "hello world, this is a longer text".to_blob();
    let total = 0;
    for turn in 0..20 {
        for x in range(0..10, 2) { total += x; }
        assert_eq(bytes.as_string(), "hello world, this is a longer text");
    }
    assert_eq(total, 400);
}

fn test_every_sort_takes_a_float_an_integer_or_a_bool() {
    for compare in [|a, b| a - b, |a, b| to_int((a - b) * 100), |a, b| a < b, gap] {
        let mixed = [0.3, 0.1, 0.2];
        assert_eq([mixed.order(compare), mixed.order_by(compare)], [[0.1, 0.2, 0.3], [0.1, 0.2, 0.3]]);
        let other = mixed;
        mixed.sort(compare);
        other.sort_by(compare);
        assert_eq([mixed, other], [[0.1, 0.2, 0.3], [0.1, 0.2, 0.3]]);
    }
    assert_eq([0.3, 0.1].order_by(any("gap")), [0.1, 0.3]);
}

fn test_a_comparison_that_gives_no_answer_or_fails_is_an_error() {
    let items = [3, 1, 2];
    common::fails(|| { let all = items; all.sort(|a, b| ()); }, "a number or a bool, not ()");
    common::fails(|| items.order_by(|a, b| "less"), "a number or a bool, not string");
    common::fails(|| { let all = items; all.dedup(gap); }, "a bool, not int");
    common::fails(|| { let all = items; all.dedup(|a, b| { throw "mine"; }); }, "mine");
    items.dedup(|a, b| a % 2 == b % 2);
    assert_eq(items, [3, 2]);
}

fn test_integers_and_floats_sort_together() {
    assert_eq([[2, 0.5, 1].order(), [2, 0.5, 1].order_desc()], [[0.5, 1, 2], [2, 1, 0.5]]);
}

fn test_values_that_have_no_order_cannot_be_compared() {
    for pair in [[(), 2], [0.5, ()], [(), ()], ["1", 2], [true, 1], [vec2(1, 2), 3], [[1], [2]], [scene, "a"]] {
        let a = any(pair[0]);
        let b = any(pair[1]);
        for attempt in [|| a < b, || a <= b, || a > b, || a >= b, || pair.order(), || pair.order_desc()] {
            common::fails(attempt, "cannot order");
        }
        common::fails(|| min(a, b), "min");
        common::fails(|| max(a, b), "max");
    }
    assert(any(1) < 1.5 && any("a") < "b" && any('a') < "b" && any(false) < true && any(()) != 2);
}

fn test_json_holds_the_engines_types_as_plain_data() {
    let all = #{ at: vec2(1, 2.5), deep: [#{ tint: color(1, 0, 0) }], node: scene.Slime, span: 0..2, far: exp(999) };
    assert_eq(
        parse_json(all.to_json()),
        #{ at: [1.0, 2.5], deep: [#{ tint: `${color(1, 0, 0)}` }], node: `${scene.Slime}`, span: "0..2", far: () }
    );
}

fn test_no_text_has_a_name_from_rust() {
    let values = [
        vec2(1, 2), color(1, 0, 0), scene, input, scene.after(1, || ()), || 1, gap, "text", 0..2, 0..=2,
        range(0, 9, 2), range(0.0, 1.0, 0.5), "ab".chars(), 5.bits(), blob(2),
    ];
    for value in values {
        let nested = #{ list: [value] };
        let texts = [type_of(value), `${value}`, "" + value, to_debug(value), `${nested}`, nested.to_json()];
        parse_json(nested.to_json());
        let value = any(value);
        let mistakes = [
            || value - [], || -[value], || [1][value], || #{}[value], || value[value], || [value, value].order(),
            || parse_int(value, value), || if value {}, || [value] == [value], || value.call(1, 2, 3),
        ];
        for mistake in mistakes {
            try { mistake.call(); } catch (error) { texts.push(to_debug(error)); }
        }
        for text in texts {
            assert(!["::", "Immutable", "&str", "Range<", "Stream"].some(|rust| text.contains(rust)), text);
        }
    }
}

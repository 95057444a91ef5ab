// A script's own function comes before the engine's.
fn to_padded(text, width, fill) { fill + text }
fn angle_to(from, to) { "own" }

fn test_a_script_may_have_functions_of_the_same_names() {
    assert_eq([to_padded("1", 2, " "), angle_to(vec2(1, 0), vec2(0, 1))], [" 1", "own"]);
}

import "tests/common" as menu;

fn button(parent, name, first) { parent.add("Button", #{ name: name, text: name, focused: name == first }); }

// The names of the controls that the focus goes through.
fn walk(key, presses) {
    let names = [];
    for press in 0..presses {
        menu::tap(key);
        names.push(focused_control().name);
    }
    names
}

fn blank_screen() {
    scene.Hud.visible = false;
    scene.add("Screen")
}

fn test_the_focus_skips_no_row_of_a_column() {
    let column = blank_screen().add("Column", #{ size: vec2(600, 0) });
    for name in ["On", "Reset", "Back", "Off", "Quit"] {
        let row = if name == "Back" { column } else { column.add("Row") };
        if name.starts_with("O") { row.add("Label", #{ text: "Setting", expand: true }); }
        button(row, name, "On");
    }
    assert_eq(walk("down", 5), ["Reset", "Back", "Off", "Quit", "On"]);
    assert_eq(walk("up", 5), ["Quit", "Off", "Back", "Reset", "On"]);
}

fn test_the_focus_keeps_to_its_column_and_skips_none() {
    let row = blank_screen().add("Row", #{ vertical_align: "top" });
    for names in [["A1", "A2", "A3", "A4"], ["B1"], ["C1", "C2", "C3", "C4"]] {
        let column = row.add("Column");
        for name in names { button(column, name, "A1"); }
    }
    assert_eq(walk("down", 3), ["A2", "A3", "A4"]);
    assert_eq(walk("right", 2), ["B1", "C1"]);
}

fn test_the_focus_stops_on_the_way_among_controls_that_are_placed_freely() {
    let screen = blank_screen();
    screen.add("Button", #{ text: "On", position: vec2(500, 0), focused: true });
    screen.add("Button", #{ name: "Reset", text: "Reset", position: vec2(0, 60) });
    screen.add("Button", #{ name: "Back", text: "Back", position: vec2(0, 120), size: vec2(600, 0) });
    assert_eq(walk("down", 2), ["Reset", "Back"]);
}

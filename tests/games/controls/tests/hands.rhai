fn taps(bindings) {
    for binding in bindings {
        press(binding);
        release(binding);
        step(1);
    }
}

fn centre(control) { control.global_position + control.size / 2.0 }

fn click_at(point) {
    point_at(point);
    taps(["mouse:left"]);
}

fn click(control) { click_at(centre(control)); }

fn touch_at(point) {
    touch(1, point);
    step(1);
    lift(1);
    step(1);
}

// It rests at the end, so that nothing is flung.
fn drag(from, to) {
    point_at(from);
    press("mouse:left");
    step(1);
    point_at(to);
    step(20);
    release("mouse:left");
    step(1);
}

fn listen(node, signals) {
    for signal in signals { node.on(signal, || scene.heard.push(`${node.name} ${signal}`)); }
}

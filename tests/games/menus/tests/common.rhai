fn item(path) { scene.Hud.Menu.List.find(path) }

fn tap(binding) {
    press(binding);
    release(binding);
    step(1);
}

fn point_at_centre(control) {
    point_at(control.global_position + control.size / 2.0);
}

fn click(control) {
    point_at_centre(control);
    tap("mouse:left");
}

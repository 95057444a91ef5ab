// Notes what the controls signal, and what input gets past them.

let heard = [];
let actions = [];

fn ready() {
    for index in 0..100 {
        let row = this.Hud.List.Rows.add("Button", #{ name: `Row${index}`, text: `Row ${index}`, size: vec2(0, 40) });
        row.on("pressed", || this.heard.push(row.name));
    }
    let form = this.Hud.Form;
    for control in [form.Name, form.Hints, form.Level, this.Hud.Book] {
        control.on("changed", |value| this.heard.push(value));
    }
    form.Name.on("submitted", |text| this.heard.push(`submitted ${text}`));
}

fn update(dt) {
    for action in ["jump", "shoot", "zoom", "ui_left", "ui_up", "ui_accept", "ui_cancel"] {
        if input.just_pressed(action) { this.actions.push(action); }
    }
}

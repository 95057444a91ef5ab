// Notes what the controls signal, and what input gets past them.

let heard = [];
let paddle = 0.0;
let jumps = 0;
let shots = 0;

fn ready() {
    let list = this.Hud.Menu.List;
    for button in [list.Play, list.Load, list.Quit, this.Hud.Map] {
        button.on("pressed", || this.heard.push(button.name));
    }
    list.Sound.Volume.on("changed", |value| this.heard.push(value));
    list.Play.grab_focus();
}

fn update(dt) {
    this.paddle += input.axis(ACTION_UI_LEFT, ACTION_UI_RIGHT);
    if input.pressed(ACTION_JUMP) || input.just_released(ACTION_JUMP) { this.jumps += 1; }
    if input.just_pressed(ACTION_SHOOT) || input.just_released(ACTION_SHOOT) { this.shots += 1; }
}

fn draw(canvas) {
    canvas.texture(vec2(120, 300), "assets/dot.png", #{ size: vec2(48, 48), rotation: 0.4, tint: "#ffd166" });
    canvas.text(vec2(120, 340), "Drawn on a canvas", #{ align: "center", width: 120, outline: 1.5 });
    canvas.text(vec2(16, 508), time.tick, 16, "#ffffff80");
}

export let speed = 220.0;

fn update(dt) {
    this.velocity = input.vector("ui_left", "ui_right", "ui_up", "ui_down") * this.speed;
    this.move_and_slide();
}

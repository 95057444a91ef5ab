// Aims and fires for the player, with the mouse or with a second stick.
import "scripts/effects" as effects;

// The angle between the sparks of one shot, in radians.
export let spread = tunable(0.16, 0, 1);

let aim = vec2(1, 0);
let reload_left = 0.0;

fn update(dt) {
    let stick = input.vector(ACTION_AIM_LEFT, ACTION_AIM_RIGHT, ACTION_AIM_UP, ACTION_AIM_DOWN);
    let stick_pushed = stick.length() > 0.3;
    if stick_pushed {
        this.aim = stick.normalized();
    } else if input.pointer_moved || input.pressed(ACTION_SHOOT) {
        // A mouse that lies still must not take the aim from a pad.
        this.aim = this.global_position.direction_to(input.world_pointer);
    }
    this.reload_left -= dt;
    if this.reload_left <= 0 && (stick_pushed || input.pressed(ACTION_SHOOT)) { fire(); }
}

fn fire() {
    this.reload_left = 1 / Run.shots_per_second;
    effects::sound("assets/sounds/shoot.wav");
    for i in 0..Run.sparks {
        let angle = this.aim.angle() + (i - (Run.sparks - 1) / 2.0) * this.spread;
        let spark = #{ position: this.global_position, rotation: angle, damage: Run.damage };
        scene.Shots.instantiate("assets/scenes/spark.toml", spark);
    }
}

fn draw(canvas) {
    canvas.circle(this.aim * 12, 1.5, "#ffd75e");
}

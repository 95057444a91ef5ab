// All slimes ask for the same flow field, so one search serves the lot.

extends "scripts/top_down/slime";

export let sight = 220.0;

fn wake() {
    this.is_awake = true;
    this.Sprite.play("hop");
    audio.play("assets/sounds/wake.wav", #{ position: this.global_position });
    loop {
        let flow = this.parent.flow_toward(scene.Player.position, #{ radius: this.Shape.radius });
        this.target = this.global_position + flow.direction_at(this.global_position) * this.speed;
        await 0.1;
    }
}

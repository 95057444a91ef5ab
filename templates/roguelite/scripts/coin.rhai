// Scatters, and then flies to the player who comes near or has won the room.
import "scripts/effects" as effects;

export let magnet_distance = tunable(40.0, 0, 200);

let age = 0.0;

fn ready() {
    this.velocity = from_angle(random() * TAU) * random_range(40, 130);
}

fn update(dt) {
    this.age += dt;
    let to_player = scene.Actors.Player.position - this.position;
    let attracted = this.age > 0.5 && (to_player.length() < this.magnet_distance || group("enemies").is_empty());
    let wish = if attracted { to_player.normalized() * 260 } else { vec2(0, 0) };
    this.velocity = lerp(this.velocity, wish, 6 * dt);
    // It flies over pillars on its way to the player, but must not scatter into one.
    if attracted { this.position += this.velocity * dt; } else { this.move_and_slide(); }
    if to_player.length() < 10 { collect(); }
}

fn collect() {
    Run.coins += 1;
    Run.add_score(5);
    effects::sound("assets/sounds/coin.wav");
    this.free();
}

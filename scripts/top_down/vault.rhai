// The second level. Its spikes are tiles with a shape of the class `area`, so the map senses who is on them.

// The hint that the level starts with.
export let goal = "Find the key to the chest. A dash clears spikes";

// Where the hero last stood clear of the spikes. They throw it back that way.
let safe_spot = vec2(0, 0);

fn update(dt) {
    let hero = scene.Player;
    if hero in this.overlapping() {
        hero.Life.hurt(hero.position.direction_to(this.safe_spot));
    } else {
        this.safe_spot = hero.position - hero.velocity * dt;
    }
}

// Builds scenarios on the blank map. Columns and rows count cells.

let heard = [];

fn ready() {
    this.Level.on("entered", |node| this.heard.push(`entered ${node.name}`));
    this.Level.on("exited", |node| this.heard.push(`exited ${node.name}`));
}

fn put(column, row, tile) {
    this.Level.set_tile(this.Level.position + vec2(column * 16 + 8, row * 16 + 8), tile, "Walls");
}

fn fill(column, row, across, down, tile) {
    for y in 0..down {
        for x in 0..across { this.put(column + x, row + y, tile); }
    }
}

fn body(type, properties, shape) {
    let body = this.add(type, properties);
    body.add("CollisionShape", shape);
    body
}

fn disc(position, radius) {
    this.body("CharacterMover", #{ name: "Disc", position: position }, #{ shape: "circle", radius: radius })
}

fn walker(position, is_round) {
    let shape = if is_round { #{ shape: "circle", radius: 8 } } else { #{ size: vec2(12, 16) } };
    this.body("CharacterMover", #{ position: position, mode: "platformer" }, shape)
}

// One tick's move, with gravity.
fn walk(mover, speed) {
    mover.velocity = vec2(speed, mover.velocity.y + 20.0);
    mover.move_and_slide();
}

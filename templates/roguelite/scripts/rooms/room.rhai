// What every room has: a door in each exit, and a first visit.
import "scripts/effects" as effects;

// From the room's middle to its doors, in pixels.
const DOOR_DISTANCE = vec2(208, 112);

// Its colour on the minimap.
export let map_color = color("#8d86ab");

let spot = vec2(0, 0);
let exits = [];
let visited = false;

fn ready() {
    for side in this.exits {
        let placement = #{ position: side * DOOR_DISTANCE, rotation: side.angle() + PI / 2 };
        this.Doors.instantiate("assets/scenes/door.toml", placement);
    }
    // The area stops short of the doors, so that they never shut on the player.
    await this.Inside.signal("entered");
    this.visited = true;
    visit();
}

// Each kind of room replaces this.
fn visit() {}

fn lock_doors(locked) {
    effects::sound("assets/sounds/door.wav");
    for door in this.Doors.children { door.lock(locked); }
}

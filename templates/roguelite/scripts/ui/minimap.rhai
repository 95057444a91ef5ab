// Draws the rooms that the player has seen or could walk into next, round the one that they are in.

const STEP = vec2(11, 8);
const BOX = vec2(9, 6);

fn draw(canvas) {
    let rooms = scene.Rooms.children;
    for room in rooms {
        let is_known = rooms.some(|other| other.visited && other.spot.distance_to(room.spot) <= 1);
        if !is_known { continue; }
        let at = this.size / 2 + (room.spot - scene.room.spot) * STEP;
        if room.visited {
            canvas.rectangle(at, BOX, room.map_color);
        } else {
            canvas.rectangle(at, BOX, room.map_color, 1);
        }
    }
    canvas.rectangle(this.size / 2, vec2(3, 2), "#ffffff");
}

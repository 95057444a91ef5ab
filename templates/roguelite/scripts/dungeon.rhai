// Builds one floor from a plan, and keeps the camera on the player's room.
import "scripts/floor_plan" as floor_plan;

const ROOM_SCENES = #{
    start: "assets/scenes/rooms/start.toml",
    fight: "assets/scenes/rooms/fight.toml",
    shop: "assets/scenes/rooms/shop.toml",
    boss: "assets/scenes/rooms/lair.toml",
};

// The rooms with enemies on the first floor, to which each floor below adds one.
export let fights = tunable(6, 1, 20);

let room = ();

fn ready() {
    let plan = floor_plan::generate(this.fights + Run.depth - 1);
    for spot in plan.keys() {
        let exits = floor_plan::exits(plan, spot);
        let middle = spot * floor_plan::ROOM_CELLS;
        paint_room(middle, exits, if plan[spot] == "fight" { floor_plan::pillars() } else { [] });
        let position = this.Map.cell_center(middle);
        this.Rooms.instantiate(ROOM_SCENES[plan[spot]], #{ position: position, spot: spot, exits: exits });
    }
    follow_player();
}

fn paint_room(middle, exits, pillars) {
    // One more cell all round keeps the outside of the walls out of sight.
    let reach = floor_plan::HALF + vec2(1, 1);
    let ground = cells_between(middle - reach, middle + reach);
    let walls = ground.filter(|cell| floor_plan::is_wall(cell - middle, exits, pillars));
    this.Map.set_terrain(ground, "Ground", "Ground");
    this.Map.set_terrain(walls, "Wall", "Walls");
}

fn update(dt) { follow_player(); }

fn follow_player() {
    let at = this.Actors.Player.position;
    this.room = this.Rooms.children.min_by(|room| room.position.distance_to(at));
    this.Camera.position = this.room.position;
}

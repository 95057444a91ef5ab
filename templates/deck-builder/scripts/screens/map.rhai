// The map: a button for each room, over the paths between them.

const ICONS = #{
    fight: "assets/art/icons/damage.png",
    rest: "assets/art/icons/rest.png",
    boss: "assets/art/icons/boss.png",
};
const LANTERN = "assets/art/icons/lantern.png";

// The distance between floors, and between the rooms of a floor.
export let gap = vec2(132, 96);

fn ready() {
    for (rooms, floor) in Run.floors {
        for (room, lane) in rooms { add_room(room, floor, lane); }
    }
    this.children.find(|button| !button.disabled).grab_focus();
}

fn add_room(room, floor, lane) {
    let button = this.add("Button", #{
        style: "room",
        pivot: vec2(0.5, 0.5),
        position: place(floor, lane),
        icon: if was_visited(floor, lane) { LANTERN } else { ICONS[room.kind] },
        tooltip: `room.${room.kind}`,
        disabled: !Run.can_enter(floor, lane),
    });
    button.on("pressed", || Run.enter(lane));
}

fn update(dt) {
    let pulse = 1.08 + sin(time.seconds * 4) * 0.06;
    for button in this.children {
        if !button.disabled { button.scale = vec2(pulse, pulse); }
    }
}

fn draw(canvas) {
    for (rooms, floor) in Run.floors {
        for (room, lane) in rooms {
            for next in room.exits {
                let is_open = was_visited(floor + 1, next) || Run.can_enter(floor + 1, next);
                let is_lit = is_open && was_visited(floor, lane);
                canvas.line(place(floor, lane), place(floor + 1, next), if is_lit { "#ffc24d" } else { "#4a4664" }, 3);
            }
        }
    }
}

fn was_visited(floor, lane) { Run.trail.get(floor) == lane }

fn place(floor, lane) {
    let middle = vec2(Run.floors.len() - 1, Run.floors[floor].len() - 1) / 2;
    (vec2(floor, lane) - middle) * this.gap
}

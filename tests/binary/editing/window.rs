//! Edit mode in a real window.

use hotfoot_assets::Image;

use crate::support::{Live, Project, Screen};

const SCENE: &str = "assets/main.toml";
const HOVERED: [u8; 3] = [63, 66, 84];
const PRESSED: [u8; 3] = [58, 110, 196];
const UNSAVED: [u8; 3] = [255, 196, 77];
const DROP_MARK: [u8; 3] = [120, 182, 255];

type Point = (u32, u32);

const EDIT: Point = (932, 44);
const ADD: Point = (26, 18);
const DUPLICATE: Point = (86, 18);
const DELETE: Point = (152, 18);
const SNAP: Point = (290, 18);
const GRID_16: u32 = 140;
const UNDO: Point = (560, 18);
const SAVE: Point = (612, 18);

/// Where a point of the world is. The game is drawn at two thirds of its size, between the toolbar and the timeline.
fn world(x: u32, y: u32) -> Point {
    (x * 2 / 3, 68 + y * 2 / 3)
}

fn tree_row(index: u32) -> Point {
    (900, 68 + 18 * index)
}

/// The row of the Add list that opens at `corner`.
fn list_row(corner: Point, index: u32) -> Point {
    (corner.0 + 200, corner.1 + 58 + 20 * index)
}

struct User {
    screen: Screen,
    game: Live,
}

impl User {
    fn in_edit_mode(project: &Project) -> Self {
        let screen = Screen::new();
        let user = Self { game: screen.play(project), screen };
        user.screen.tap("F1");
        user.press(EDIT);
        user.point_at(ADD, HOVERED);
        user
    }

    fn mouse(&self, (x, y): Point, rest: &[&str]) {
        self.screen.xdotool(&[&["mousemove", &x.to_string(), &y.to_string()], rest].concat());
    }

    /// Moves there, and waits for that colour under the pointer.
    #[track_caller]
    fn point_at(&self, (x, y): Point, color: [u8; 3]) {
        self.mouse((x, y), &[]);
        let around = || (x - 4..x + 4).flat_map(|x| (y - 4..y + 4).map(move |y| (x, y)));
        let is_there =
            |picture: &Image| around().filter(|&(x, y)| picture.pixel(x, y)[..3] == color).count() >= 8;
        self.screen.wait_for_picture(&format!("editing at {x} {y}"), is_there);
    }

    #[track_caller]
    fn press(&self, button: Point) {
        self.point_at(button, HOVERED);
        self.mouse(button, &["mousedown", "1"]);
        self.point_at(button, PRESSED);
        self.mouse(button, &["mouseup", "1"]);
    }

    fn drag(&self, from: Point, to: Point) {
        self.mouse(from, &["mousedown", "1"]);
        self.mouse(to, &["mouseup", "1"]);
    }

    /// It also waits for the edit before it.
    #[track_caller]
    fn save(&mut self) {
        self.point_at(SAVE, UNSAVED);
        self.mouse(SAVE, &["click", "1"]);
        self.game.wait_for_stderr("Saved assets/main.toml.");
        self.point_at(ADD, HOVERED);
    }
}

#[test]
fn a_level_that_is_built_by_mouse_equals_one_written_by_hand() {
    let project = Project::new(&[(SCENE, "# A first level.\ny_sort = true  # for now\n")]);
    let mut user = User::in_edit_mode(&project);
    let (shape, body, mover) = (2, 3, 4);
    user.press(SNAP);
    user.press((SNAP.0, GRID_16));
    user.point_at(ADD, HOVERED);

    user.mouse(world(320, 160), &["click", "3"]);
    user.press(list_row(world(320, 160), body));
    user.save();
    user.press(ADD);
    user.press(list_row((8, 28), shape));
    user.save();
    user.drag(world(328, 168), world(480, 176));
    user.save();

    // A click on nothing clears the selection, so that the drag takes the body and not its shape.
    user.mouse(world(800, 60), &["click", "1"]);
    user.drag(world(400, 160), world(560, 480));
    user.save();
    user.press(DUPLICATE);
    user.save();
    user.drag(world(400, 480), world(560, 320));
    user.save();
    // The ring is 26 points above the box, whose top is kept 14 from its middle.
    let (x, y) = world(640, 320);
    user.drag((x, y - 40), (x + 50, y - 87));
    user.save();

    user.mouse(world(160, 96), &["click", "3"]);
    user.press(list_row(world(160, 96), mover));
    user.save();
    user.press(DELETE);
    user.save();
    user.press(UNDO);
    user.save();

    // The rows are the root, the first body and its shape, the second body, and the mover.
    let top_of_first = (tree_row(1).0, tree_row(1).1 - 7);
    user.point_at(tree_row(4), [47, 49, 63]);
    user.mouse(tree_row(4), &["mousedown", "1"]);
    // egui must see the press in one frame and the move in another. The timeline shows that frames pass.
    for _ in 0..3 {
        let before = user.screen.screenshot();
        user.screen.wait_for_picture("editing frames", |picture| picture.rgba() != before.rgba());
    }
    user.mouse(top_of_first, &[]);
    let is_marked = |picture: &Image| {
        (0..6).any(|up| picture.pixel(top_of_first.0, top_of_first.1 - up)[..3] == DROP_MARK)
    };
    user.screen.wait_for_picture("editing a row", is_marked);
    user.screen.xdotool(&["mouseup", "1"]);
    // egui drops where the pointer is at the end of a frame, so it must stay until then.
    user.screen.wait_for_picture("editing a dropped row", |picture| !is_marked(picture));
    user.save();

    let by_hand = r#"# A first level.
y_sort = true  # for now

[CharacterMover]
type = "CharacterMover"
position = [160, 96]

[StaticBody]
type = "StaticBody"
position = [480, 480]

[StaticBody.CollisionShape]
type = "CollisionShape"
size = [320, 32]

[StaticBody2]
type = "StaticBody"
position = [640, 320]
rotation_degrees = 30

[StaticBody2.CollisionShape]
type = "CollisionShape"
size = [320, 32]
"#;
    assert_eq!(project.read(SCENE), by_hand);
}

#[test]
fn nodes_go_to_and_come_from_other_programs_by_the_clipboard() {
    let project = Project::new(&[(SCENE, "[Own]\n")]);
    let mut user = User::in_edit_mode(&project);
    let xclip = |arguments: &[&str]| {
        let mut command = user.screen.program("xclip");
        command.args(["-selection", "clipboard"]).args(arguments);
        command
    };
    project.write("copied.txt", "# From a forum\r\n[Lamp]\r\ntype = \"Light\"\r\n");
    let mut owner = Live::start(xclip(&["-quiet", project.path("copied.txt").to_str().unwrap()]));
    let mut reader = xclip(&["-out"]);
    owner.wait_for_stderr("Waiting");
    user.screen.tap("ctrl+v");
    user.save();
    user.screen.tap("ctrl+x");
    user.save();
    assert_eq!(project.read(SCENE), "[Own]\n");
    assert_eq!(reader.output().unwrap().stdout, b"# From a forum\n[Lamp]\ntype = \"Light\"\n");
}

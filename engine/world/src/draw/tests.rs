use glam::{DVec2, Vec4, dvec2, vec2};

use super::*;
use crate::{Color, NodeId, NodeType, Rectangle, Sprite, Tree, Value};

const SCREEN: DVec2 = dvec2(200.0, 100.0);

fn tree() -> Tree {
    let mut tree = Tree::new();
    tree.set_image_size("a.png", dvec2(8.0, 4.0));
    tree
}

fn add_sprite(tree: &mut Tree, parent: NodeId, x: f64, y: f64) -> NodeId {
    let id = tree.add(parent, NodeType::Sprite).unwrap();
    tree.get_mut::<Sprite>(id).texture = Some("a.png".into());
    tree.set_position(id, dvec2(x, y)).unwrap();
    id
}

fn tree_with_sprite(x: f64, y: f64) -> (Tree, NodeId) {
    let mut tree = tree();
    let top = tree.top();
    let id = add_sprite(&mut tree, top, x, y);
    (tree, id)
}

fn set(tree: &mut Tree, id: NodeId, name: &str, value: impl Into<Value>) {
    tree.node_type(id).property(name).unwrap().set(tree, id, value.into()).unwrap();
}

/// What a quad shows.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Drawn {
    corners: [glam::Vec2; 3],
    color: Vec4,
    fill: Fill,
}

fn quads_in(tree: &Tree, view: View, alpha: f64) -> Vec<Drawn> {
    let mut list = DrawList::default();
    list.build(tree, view, alpha, &Canvases::default());
    let drawn = |&Quad { corners, color, fill, .. }| Drawn { corners, color, fill };
    list.quads().iter().map(drawn).collect()
}

fn quads(tree: &Tree) -> Vec<Drawn> {
    quads_in(tree, View::new(SCREEN), 1.0)
}

/// The x of each sprite's centre, from back to front.
fn order(tree: &Tree) -> Vec<f32> {
    quads(tree).iter().map(|piece| piece.corners[0].x + 4.0).collect()
}

#[test]
fn a_sprite_inherits_transform_tint_and_visibility() {
    let (mut tree, parent) = tree_with_sprite(50.0, 50.0);
    let child = add_sprite(&mut tree, parent, 10.0, 0.0);
    set(&mut tree, parent, "rotation_degrees", 90.0);
    set(&mut tree, parent, "scale", dvec2(2.0, 2.0));
    set(&mut tree, parent, "tint", Color::new(0.5, 1.0, 1.0, 0.5));
    set(&mut tree, child, "tint", Color::new(0.5, 0.25, 1.0, 1.0));
    let drawn = quads(&tree)[1];
    assert_eq!(drawn.corners, [vec2(54.0, 62.0), vec2(54.0, 78.0), vec2(46.0, 62.0)]);
    assert_eq!(drawn.color, Vec4::new(0.25, 0.25, 1.0, 0.5));
    set(&mut tree, parent, "visible", false);
    assert_eq!(quads(&tree), []);
}

#[test]
fn a_region_is_cut_to_the_image_and_flips_in_place() {
    let (mut tree, id) = tree_with_sprite(20.0, 20.0);
    let sprite = tree.get_mut::<Sprite>(id);
    sprite.region = Some(Rectangle { position: dvec2(6.0, 1.0), size: dvec2(5.0, 2.0) });
    sprite.origin = Some(DVec2::ZERO);
    let plain = quads(&tree)[0];
    assert_eq!(plain.corners, [vec2(20.0, 20.0), vec2(22.0, 20.0), vec2(20.0, 22.0)]);
    assert_eq!(plain.fill, Fill::Image { image: 0, from: vec2(6.0, 1.0), to: vec2(8.0, 3.0) });

    tree.get_mut::<Sprite>(id).flip_x = true;
    let flipped = quads(&tree)[0];
    assert_eq!(flipped.corners, [vec2(23.0, 20.0), vec2(25.0, 20.0), vec2(23.0, 22.0)]);
    assert_eq!(flipped.fill, Fill::Image { image: 0, from: vec2(8.0, 1.0), to: vec2(6.0, 3.0) });
}

#[test]
fn z_adds_up_and_tree_order_breaks_ties() {
    let (mut tree, root) = tree_with_sprite(1.0, 50.0);
    let [raised, _, sunk] = [1.0, 3.0, 4.0].map(|x| add_sprite(&mut tree, root, x, 0.0));
    let child = add_sprite(&mut tree, raised, 1.0, 0.0);
    assert_eq!(order(&tree), [1.0, 2.0, 3.0, 4.0, 5.0]);
    set(&mut tree, raised, "z", Value::Int(2));
    set(&mut tree, child, "z", Value::Int(-1));
    set(&mut tree, sunk, "z", Value::Int(-1));
    assert_eq!(order(&tree), [5.0, 1.0, 4.0, 3.0, 2.0]);
}

#[test]
fn y_sort_keeps_a_child_whole_unless_it_sorts_too() {
    let (mut tree, root) = tree_with_sprite(1.0, 10.0);
    let low = add_sprite(&mut tree, root, 1.0, 50.0);
    add_sprite(&mut tree, low, 1.0, -45.0);
    add_sprite(&mut tree, root, 3.0, 20.0);
    add_sprite(&mut tree, root, 4.0, 20.0);
    set(&mut tree, root, "y_sort", true);
    assert_eq!(order(&tree), [1.0, 4.0, 5.0, 2.0, 3.0]);
    set(&mut tree, low, "y_sort", true);
    assert_eq!(order(&tree), [1.0, 3.0, 4.0, 5.0, 2.0]);
}

#[test]
fn sorts_nest_and_z_outranks_them() {
    let (mut tree, root) = tree_with_sprite(1.0, 10.0);
    let whole = add_sprite(&mut tree, root, 1.0, 50.0);
    let inner = add_sprite(&mut tree, whole, 1.0, 0.0);
    add_sprite(&mut tree, inner, 1.0, -55.0);
    let high = add_sprite(&mut tree, root, 4.0, -5.0);
    set(&mut tree, root, "y_sort", true);
    set(&mut tree, inner, "y_sort", true);
    assert_eq!(order(&tree), [5.0, 1.0, 2.0, 4.0, 3.0]);
    set(&mut tree, high, "z", Value::Int(1));
    assert_eq!(order(&tree), [1.0, 2.0, 4.0, 3.0, 5.0]);
}

#[test]
fn quads_off_screen_are_culled() {
    for (x, y, count) in
        [(-3.9, 50.0, 1), (-4.0, 50.0, 0), (203.9, 101.9, 1), (100.0, 102.0, 0), (1e300, 0.0, 0)]
    {
        assert_eq!(quads(&tree_with_sprite(x, y).0).len(), count, "{x} {y}");
    }
}

#[test]
fn a_reused_list_follows_new_textures_and_sizes() {
    let (mut tree, id) = tree_with_sprite(50.0, 50.0);
    let mut list = DrawList::default();
    let mut shown = |tree: &Tree| {
        list.build(tree, View::new(SCREEN), 1.0, &Canvases::default());
        let Fill::Image { image, to, .. } = list.quads().first()?.fill else { return None };
        Some(format!("{} {}", list.images().nth(image as usize)??, to.x))
    };
    assert_eq!(shown(&tree).unwrap(), "a.png 8");
    tree.get_mut::<Sprite>(id).texture = Some("b.png".into());
    assert_eq!(shown(&tree), None);
    tree.set_image_size("b.png", dvec2(3.0, 3.0));
    assert_eq!(shown(&tree).unwrap(), "b.png 3");
}

#[test]
fn the_picture_is_the_same_far_from_the_origin() {
    let walk = |far: f64| {
        let (mut tree, id) = tree_with_sprite(far + 50.3, far + 20.0);
        let view = View { origin: DVec2::splat(far), zoom: 2.0, ..View::new(SCREEN) };
        let step = |_| {
            tree.begin_tick();
            tree.set_position(id, tree.position(id) + dvec2(5.0 / 60.0, 0.0)).unwrap();
            quads_in(&tree, view, 0.5)[0]
        };
        (0..120).map(step).collect::<Vec<_>>()
    };
    assert_eq!(walk(100_000.0), walk(0.0));
    assert_eq!(walk(3_000_000.0), walk(0.0));
}

#[test]
fn a_concave_polygon_is_covered_exactly_in_either_winding() {
    let mut comb = [(0, 0), (30, 0), (30, 30), (20, 30), (20, 10), (10, 10), (10, 30), (0, 30), (0, 15)]
        .map(|(x, y)| dvec2(x.into(), y.into()));
    for _ in 0..2 {
        let mut canvas = Canvas::default();
        canvas.polygon(&comb, Color::WHITE).unwrap();
        let (tree, id) = tree_with_sprite(5.0, 5.0);
        let mut list = DrawList::default();
        list.build(&tree, View::new(SCREEN), 1.0, &Canvases::from_iter([(id, canvas)]));
        let area = |&Quad { corners: [a, b, c], .. }| (b - a).perp_dot(c - a).abs() / 2.0;
        assert_eq!(list.quads()[1..].iter().map(area).sum::<f32>(), 700.0);
        comb.reverse();
    }
}

#[test]
fn a_canvas_takes_nonsense_and_has_limits() {
    let mut canvas = Canvas::default();
    for bad in [f64::NAN, f64::INFINITY, 1e300] {
        canvas.circle(DVec2::ZERO, bad, Color::WHITE).unwrap();
        canvas.rectangle(DVec2::ZERO, DVec2::splat(bad), Color::WHITE).unwrap();
        canvas.polygon(&[DVec2::ZERO, DVec2::X, DVec2::splat(bad)], Color::WHITE).unwrap();
    }
    canvas.polygon(&[], Color::WHITE).unwrap();
    let mut list = DrawList::default();
    let (tree, id) = tree_with_sprite(5.0, 5.0);
    list.build(&tree, View::new(SCREEN), 1.0, &Canvases::from_iter([(id, canvas.clone())]));
    assert_eq!(list.quads().len(), 1);

    let points = vec![DVec2::ZERO; MAX_POLYGON_POINTS + 1];
    assert_eq!(canvas.polygon(&points[1..], Color::WHITE), Ok(()));
    assert_eq!(canvas.polygon(&points, Color::WHITE), Err(CanvasError::TooManyPoints(points.len())));
    canvas.clear();
    let accepted = (0..).take_while(|_| canvas.circle(DVec2::ZERO, 1.0, Color::WHITE).is_ok()).count();
    assert_eq!(accepted, MAX_CANVAS_SHAPES);
}

#[test]
fn a_debug_line_is_on_top_and_keeps_its_width_under_zoom() {
    let (mut tree, id) = tree_with_sprite(15.0, 15.0);
    set(&mut tree, id, "z", Value::Int(99));
    let mut list = DrawList::default();
    list.build(
        &tree,
        View { origin: dvec2(10.0, 10.0), zoom: 4.0, ..View::new(SCREEN) },
        1.0,
        &Canvases::default(),
    );
    list.line(dvec2(11.0, 12.0), dvec2(21.0, 12.0), Color::WHITE, 2.0);
    assert_eq!(list.quads()[1].corners, [vec2(4.0, 7.0), vec2(44.0, 7.0), vec2(4.0, 9.0)]);
}

#[test]
fn a_change_to_one_node_does_not_reach_others_from_its_prototype() {
    let changes: [fn(&mut Tree, NodeId); 7] = [
        |_, _| {},
        |tree, id| set(tree, id, "rotation", 1.0),
        |tree, id| set(tree, id, "scale", dvec2(2.0, 1.0)),
        |tree, id| set(tree, id, "visible", false),
        |tree, id| set(tree, id, "flip_x", true),
        |tree, id| set(tree, id, "z", Value::Int(-1)),
        |tree, id| _ = add_sprite(tree, id, 3.0, 3.0),
    ];
    for (change, changed) in changes.into_iter().flat_map(|change| (0..3).map(move |index| (change, index))) {
        let draw = |is_shared: bool| {
            let (mut tree, model) = tree_with_sprite(5.0, 5.0);
            let (top, prototype) = (tree.top(), tree.prototype_of(model, NodeType::Sprite));
            let make = |_| {
                if is_shared { tree.insert(top, &prototype) } else { add_sprite(&mut tree, top, 5.0, 5.0) }
            };
            let crowd = [(); 3].map(make);
            tree.begin_tick();
            for id in crowd {
                tree.set_position(id, dvec2(20.0 * id.index() as f64, 50.0)).unwrap();
            }
            change(&mut tree, crowd[changed]);
            quads_in(&tree, View::new(SCREEN), 0.5)
        };
        assert_eq!(draw(true), draw(false));
    }
}

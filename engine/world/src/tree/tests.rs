use std::collections::BTreeSet;
use std::f64::consts::{FRAC_PI_2, PI};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::{DAffine2, DVec2, dvec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::*;

fn add(tree: &mut Tree, parent: NodeId, node_type: NodeType, name: &str) -> NodeId {
    let id = tree.add(parent, node_type).unwrap();
    tree.set_name(id, name.into()).unwrap();
    id
}

fn with_root() -> (Tree, NodeId) {
    let mut tree = Tree::new();
    let top = tree.top();
    let root = add(&mut tree, top, NodeType::Node, "Root");
    (tree, root)
}

fn set(tree: &mut Tree, id: NodeId, name: &str, value: impl Into<Value>) -> Result<(), String> {
    tree.node_type(id).property(name).unwrap().set(tree, id, value.into())
}

fn get(tree: &Tree, id: NodeId, name: &str) -> Value {
    tree.node_type(id).property(name).unwrap().get(tree, id)
}

fn drain(tree: &mut Tree) -> Vec<PhysicsChange> {
    let mut changes = Vec::new();
    tree.drain_physics_changes(&mut changes);
    changes
}

#[test]
fn the_hot_and_the_warm_part_of_a_node_are_one_cache_line_each() {
    assert_eq!([size_of::<super::HotNode>(), size_of::<super::WarmNode>()], [64, 64]);
}

#[test]
fn paths_and_walks_follow_the_hierarchy() {
    let (mut tree, root) = with_root();
    let arm = add(&mut tree, root, NodeType::Node, "Arm");
    let leg = add(&mut tree, root, NodeType::Node, "Leg");
    let hand = add(&mut tree, arm, NodeType::Node, "Hand");
    assert_eq!(tree.find(leg, "../Arm/Hand"), Some(hand));
    assert_eq!(tree.find(hand, "/Root/Leg"), Some(leg));
    assert_eq!([tree.find(root, ".."), tree.find(root, "Foot"), tree.find(root, "")], [None; 3]);
    assert_eq!(tree.path(hand), "Root/Arm/Hand");
    assert_eq!(Vec::from_iter(tree.walk(root)), [root, arm, hand, leg]);
    assert_eq!(Vec::from_iter(tree.walk_children_first(root)), [hand, arm, leg, root]);
    let mut walk = tree.walk(root);
    walk.nth(1);
    walk.skip_children();
    assert_eq!(walk.next(), Some(leg));
    assert_eq!(tree.remove(arm), [arm, hand]);
    assert_eq!(tree.remove(tree.top()), []);
}

#[test]
fn a_freed_node_is_named_even_after_its_slot_is_taken() {
    let (mut tree, root) = with_root();
    let slime = add(&mut tree, root, NodeType::Node, "Slime");
    tree.remove(slime);
    let bat = add(&mut tree, root, NodeType::Node, "Bat");
    assert_eq!(bat.index(), slime.index());
    assert_eq!(NodeId::from_bits(bat.to_bits()), Some(bat));
    assert_eq!(tree.add(slime, NodeType::Node).unwrap_err(), "node `Slime` has been freed");
    for _ in 0..5000 {
        let id = tree.add(root, NodeType::Node).unwrap();
        tree.remove(id);
    }
    assert_eq!(tree.check(slime).unwrap_err(), "this node has been freed");
    assert_eq!(tree.slot_count(), 4);
}

#[test]
fn limits_are_errors() {
    let (mut tree, root) = with_root();
    let deepest = (1..MAX_DEPTH).fold(root, |parent, _| tree.add(parent, NodeType::Node).unwrap());
    assert!(tree.add(deepest, NodeType::Node).unwrap_err().contains("256"));
    assert_eq!(tree.check_limits(root, MAX_NODES - MAX_DEPTH, 1), Ok(()));
    assert!(tree.check_limits(root, MAX_NODES - MAX_DEPTH + 1, 1).unwrap_err().contains("too many nodes"));
}

#[test]
fn the_first_of_fifty_thousand_children_of_one_name_is_found_as_they_are_removed() {
    let (mut tree, root) = with_root();
    let bullets: Vec<_> = (0..50_000).map(|_| add(&mut tree, root, NodeType::Sprite, "Bullet")).collect();
    bullets.iter().for_each(|&id| tree.add_to_group(id, "bullets").unwrap());
    for (index, &id) in bullets.iter().enumerate() {
        assert_eq!(tree.child(root, "Bullet"), Some(id));
        if index % 10_000 == 1 {
            assert!(tree.group("bullets").eq(bullets[index..].iter().copied()));
        }
        tree.remove(id);
    }
    assert_eq!((tree.child(root, "Bullet"), tree.group("bullets").count()), (None, 0));
}

#[test]
fn indexes_caches_and_the_change_list_agree_with_plain_recomputation() {
    let mut random = Pcg32::new(7, 1);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let (mut tree, root) = with_root();
    let names = ["A", "B", "C", "D", "Node"];
    let global = |tree: &Tree, id| {
        let line: Vec<_> = tree.ancestry(id).collect();
        if line[1..].iter().any(|&id| tree.as_control(id).is_some()) {
            return tree.laid_out_transform(line[1]) * tree.local(id).to_affine();
        }
        line.iter().rev().fold(DAffine2::IDENTITY, |above, &id| above * tree.local(id).to_affine())
    };
    let mut known = std::collections::BTreeMap::new();
    for _ in 0..6000 {
        let nodes: Vec<_> = tree.walk(root).collect();
        let id = nodes[below(nodes.len())];
        match below(10) {
            0 => drop(tree.add(root, NodeType::Node)),
            1..=3 => drop(tree.add(id, NodeType::ALL[below(NodeType::ALL.len())])),
            4 if id != root => drop(tree.remove(id)),
            5 => tree.set_name(id, names[below(5)].into()).unwrap(),
            6 => {
                let before = tree.children(root).nth(below(20));
                tree.move_before(id, before);
            }
            7 => tree.set_rotation(id, below(7) as f64).unwrap(),
            _ => tree.set_position(id, dvec2(below(100) as f64, 1.0)).unwrap(),
        }
        let parent = if below(2) == 0 || !tree.alive(id) { root } else { id };
        for name in names {
            assert_eq!(tree.child(parent, name), tree.children(parent).find(|&id| &**tree.name(id) == name));
        }
        let asked = tree.walk(root).nth(below(nodes.len())).unwrap_or(root);
        assert_eq!(tree.global_transform(asked), global(&tree, asked));
        if below(20) == 0 {
            tree.mark_moved_by_layout();
            for change in drain(&mut tree) {
                let before = if change.removed {
                    known.remove(&change.node)
                } else {
                    known.insert(change.node, tree.global_transform(change.node))
                };
                assert_eq!(before.is_none(), change.added);
            }
            let physical = tree.walk(root).filter(|&id| tree.node_type(id).is_physical());
            assert_eq!(known.keys().copied().collect::<BTreeSet<_>>(), physical.collect());
            for (&id, &transform) in known.iter().filter(|(id, _)| tree.body(**id).is_some()) {
                assert_eq!(transform, global(&tree, id));
            }
            assert_eq!(known.len(), tree.physical_count(root));
        }
    }
}

#[test]
fn a_mirror_reads_back_as_written_and_global_positions_invert() {
    let (mut tree, root) = with_root();
    let child = tree.add(root, NodeType::Node).unwrap();
    tree.set_scale(root, dvec2(-1.0, 1.0)).unwrap();
    tree.set_position(child, dvec2(4.0, 0.0)).unwrap();
    assert_eq!(tree.global_position(child), dvec2(-4.0, 0.0));
    tree.set_rotation(root, FRAC_PI_2).unwrap();
    tree.set_global_position(child, dvec2(3.0, 5.0)).unwrap();
    assert!(tree.global_position(child).abs_diff_eq(dvec2(3.0, 5.0), 1e-12));
    assert_eq!((tree.scale(root), tree.rotation(root)), (dvec2(-1.0, 1.0), FRAC_PI_2));
    tree.set_scale(root, dvec2(0.0, 1.0)).unwrap();
    assert!(tree.set_global_position(child, DVec2::ONE).unwrap_err().contains("scale of zero"));
    assert!(tree.position(child).is_finite());
}

#[test]
fn drawing_interpolates_between_ticks_except_where_it_should_snap() {
    let (mut tree, id) = with_root();
    tree.set_position(id, dvec2(10.0, 0.0)).unwrap();
    tree.set_rotation(id, PI - 0.1).unwrap();
    assert_eq!(tree.interpolated_local(id, 0.0).position.x, 10.0);
    tree.begin_tick();
    tree.set_position(id, dvec2(99.0, 0.0)).unwrap();
    tree.set_position(id, dvec2(20.0, 0.0)).unwrap();
    tree.set_scale(id, dvec2(-1.0, 3.0)).unwrap();
    tree.set_rotation(id, 0.1 - PI).unwrap();
    let half = tree.interpolated_local(id, 0.5);
    assert_eq!((half.position.x, half.scale), (15.0, dvec2(-1.0, 2.0)));
    assert!((half.rotation.abs() - PI).abs() < 1e-9);
    assert_eq!(tree.interpolated_local(id, 1.0), tree.local(id));
    tree.begin_tick();
    assert_eq!(tree.interpolated_local(id, 0.0), tree.local(id));
    tree.teleport(id, dvec2(500.0, 0.0)).unwrap();
    tree.set_position(id, dvec2(502.0, 0.0)).unwrap();
    assert_eq!(tree.interpolated_local(id, 0.0).position.x, 502.0);
}

#[test]
fn physics_gets_one_change_for_each_affected_body_or_shape() {
    let (mut tree, root) = with_root();
    let body = tree.add(root, NodeType::StaticBody).unwrap();
    let shape = tree.add(body, NodeType::CollisionShape).unwrap();
    let sprite = tree.add(body, NodeType::Sprite).unwrap();
    drain(&mut tree);
    tree.set_position(sprite, DVec2::ONE).unwrap();
    assert!(!tree.has_physics_changes());
    tree.set_position(body, DVec2::ONE).unwrap();
    set(&mut tree, shape, "radius", 3).unwrap();
    tree.teleport(root, DVec2::ONE).unwrap();
    let changes = drain(&mut tree).into_iter().map(|c| (c.node, c.teleported, c.moved_locally, c.changed));
    assert_eq!(Vec::from_iter(changes), [(body, true, true, false), (shape, true, false, true)]);
}

#[test]
fn every_property_takes_back_its_own_value_and_refuses_nonsense() {
    let (mut tree, root) = with_root();
    for &node_type in NodeType::ALL {
        assert_eq!(NodeType::from_name(node_type.name()), Some(node_type));
        let id = tree.add(root, node_type).unwrap();
        for property in node_type.properties() {
            assert_eq!(node_type.properties().filter(|other| other.name == property.name).count(), 1);
            assert!(property.help.ends_with('.'), "{property:?}");
            let value = property.get(&tree, id);
            let taken = property.initialize(&mut tree, id, value.clone());
            assert_eq!(taken.is_err(), property.is_read_only(), "{node_type}: {taken:?}");
            assert_eq!(property.reset(&mut tree, id).is_err(), property.is_read_only());
            assert!(property.set(&mut tree, id, f64::NAN.into()).unwrap_err().contains(property.name));
            match property.access {
                PropertyAccess::Float { set: Some(set), .. } => {
                    assert!(set(&mut tree, id, f64::INFINITY).is_err())
                }
                PropertyAccess::Vector { set: Some(set), .. } => {
                    assert!(set(&mut tree, id, DVec2::NAN).is_err())
                }
                _ => {}
            }
            assert_eq!(property.get(&tree, id), value, "{property:?}");
        }
    }
}

#[test]
fn derived_properties_follow_their_sources() {
    let (mut tree, root) = with_root();
    let sprite = tree.add(root, NodeType::Sprite).unwrap();
    tree.set_image_size("a.png", dvec2(32.0, 16.0));
    set(&mut tree, sprite, "texture", "./a.png").unwrap();
    assert_eq!(get(&tree, sprite, "origin"), dvec2(16.0, 8.0).into());
    set(&mut tree, sprite, "region", Value::list([8, 0, 8, 4])).unwrap();
    assert_eq!(get(&tree, sprite, "size"), dvec2(8.0, 4.0).into());
    set(&mut tree, sprite, "rotation_degrees", 30).unwrap();
    assert_eq!(get(&tree, sprite, "rotation_degrees"), Value::Float(30.0));
    set(&mut tree, root, "runs_when_paused", true).unwrap();
    assert!(tree.runs_when_paused(sprite));
    assert!(set(&mut tree, sprite, "script", "a.rhai").unwrap_err().contains("cannot be assigned"));
}

#[test]
fn bodies_keep_their_layers_by_name() {
    let (mut tree, root) = with_root();
    let body = tree.add(root, NodeType::StaticBody).unwrap();
    tree.set_layer_names(&["player", "enemies"]).unwrap();
    set(&mut tree, body, "layers", Value::list(["enemies"])).unwrap();
    assert!(set(&mut tree, body, "mask", Value::list(["enemis"])).unwrap_err().contains("`enemies`?"));
    tree.set_layer_names(&["coins"]).unwrap();
    assert_eq!(get(&tree, body, "layers").items(), []);
    assert_eq!(get(&tree, body, "mask"), Value::list(["default", "coins"]));
    tree.set_layer_names(&["enemies", "default"]).unwrap();
    assert_eq!(get(&tree, body, "layers"), Value::list(["enemies"]));

    let names: Vec<_> = (0..MAX_LAYERS).map(|number| format!("layer{number}")).collect();
    assert!(tree.set_layer_names(&names).unwrap_err().contains("at most 64"));
    tree.set_layer_names(&names[1..]).unwrap();
    assert_eq!((get(&tree, body, "layers").items().len(), get(&tree, body, "mask").items().len()), (0, 64));
}

#[test]
fn a_copy_hashes_the_same_until_it_diverges() {
    let hash = |tree: &Tree| BuildHasherDefault::<DefaultHasher>::new().hash_one(tree);
    let (mut tree, root) = with_root();
    let mover = tree.add(root, NodeType::CharacterMover).unwrap();
    let before = hash(&tree);
    tree.global_position(mover);
    for (name, value) in [("velocity", Value::list([1, 0])), ("z", 1.into()), ("groups", Value::list(["a"]))]
    {
        let mut copy = tree.clone();
        assert_eq!(hash(&copy), before);
        set(&mut copy, mover, name, value).unwrap();
        assert_ne!(hash(&copy), before);
    }
    assert_eq!(hash(&tree), before);
    let mut copy = tree.clone();
    copy.remove(mover);
    tree.add(root, NodeType::Node).unwrap();
    assert_ne!(copy.structure_version(), tree.structure_version());
}

#[test]
fn the_focus_and_the_view_go_to_the_latest_live_claim() {
    let (mut tree, root) = with_root();
    let mut random = Pcg32::new(5, 7);
    let buttons = Vec::from_iter((0..3000).map(|_| tree.add(root, NodeType::Button).unwrap()));
    let cameras = Vec::from_iter((0..3000).map(|_| tree.add(root, NodeType::Camera).unwrap()));
    let mut latest = Vec::new();
    for _ in 0..3000 {
        let at = random.next_u32() as usize % 3000;
        tree.set_focus(Some(buttons[at]));
        set(&mut tree, cameras[at], "active", true).unwrap();
        assert_eq!([tree.focused_control(), tree.current_camera()], [Some(buttons[at]), Some(cameras[at])]);
        latest.retain(|&earlier| earlier != at);
        latest.push(at);
    }
    assert_eq!(buttons.iter().filter(|&&id| get(&tree, id, "focused") == true.into()).count(), 1);

    let [first, second, third, fourth] = [1, 2, 3, 4].map(|back| latest[latest.len() - back]);
    tree.stash(buttons[first]);
    tree.stash(cameras[first]);
    tree.remove(cameras[second]);
    set(&mut tree, cameras[third], "active", false).unwrap();
    assert_eq!([tree.focused_control(), tree.current_camera()], [None, Some(cameras[fourth])]);
    tree.restore(buttons[first], root, None);
    tree.restore(cameras[first], root, None);
    assert_eq!([tree.focused_control(), tree.current_camera()], [Some(buttons[first]), Some(cameras[first])]);
}

#[test]
fn the_first_child_of_a_name_is_found_through_scattered_renames() {
    let (mut tree, root) = with_root();
    let mut random = Pcg32::new(3, 9);
    let mut below = |end: usize| random.next_u32() as usize % end;
    let mut children = Vec::from_iter((0..600).map(|_| tree.add(root, NodeType::Node).unwrap()));
    for _ in 0..4000 {
        let (at, name) = (below(children.len()), format!("n{}", below(150)));
        let old = tree.name(children[at]).clone();
        match below(200) {
            0 => tree.move_before(children[at], Some(children[below(children.len())])),
            1..20 => drop(tree.remove(children.swap_remove(at))),
            20..40 => children.push(add(&mut tree, root, NodeType::Node, &name)),
            _ => tree.set_name(children[at], name.as_str().into()).unwrap(),
        }
        for name in [&*old, &name] {
            assert_eq!(tree.child(root, name), tree.children(root).find(|&id| &**tree.name(id) == name));
        }
    }
    assert!(tree.sibling_orders.contains_key(&root));
    tree.remove(root);
    assert!(tree.sibling_orders.is_empty());
}

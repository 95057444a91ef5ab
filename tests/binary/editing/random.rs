//! Random edits, undos and saves on the samples' scenes. `HOTFOOT_EDITS` sets how many each scene gets.

use std::rc::Rc;

use glam::dvec2;
use hotfoot_assets::Files;
use hotfoot_problem::Source;
use hotfoot_tools::LiveGame;
use hotfoot_tools::editor::{Change, NewNode};
use hotfoot_world::{Blueprint, NodeId, NodeType, SceneCache, Tree, Value};

use crate::support::{TestRng, chosen_seed, sample_in_memory, samples};

const NAMES: [&str; 6] = ["A", "Tür", "a b", "x.y", "position", "Player"];

/// The live children that a scene file has made.
fn from_file(tree: &Tree, parent: NodeId) -> Vec<NodeId> {
    let is_own = |&id: &NodeId| tree.blueprint(id).is_some_and(|it| it.file().is_none() && !it.is_object());
    tree.children(parent).filter(is_own).collect()
}

/// No tick runs, so only a script's `ready` can have changed what the file says. None sets `z`, or moves a polygon.
fn compare(tree: &Tree, id: NodeId, loaded: &Rc<Blueprint>, nodes: &mut Vec<NodeId>) {
    let describe = |it: &Blueprint| {
        let settings = it.properties().map(|(_, setting)| setting).chain(it.tunables());
        (it.name.clone(), Vec::from_iter(settings.map(|it| (it.name.clone(), it.value.clone()))))
    };
    assert_eq!(
        (tree.node_type(id), describe(tree.blueprint(id).unwrap())),
        (loaded.node_type, describe(loaded))
    );
    assert_eq!(loaded.setting("z").map_or(Value::Int(0), |z| z.value.clone()), Value::Int(tree.z(id).into()));
    if loaded.name.starts_with("Polygon") {
        assert_eq!(
            loaded.setting("position").and_then(|it| it.value.as_vector()).unwrap_or_default(),
            tree.position(id)
        );
    }
    nodes.push(id);
    let children = from_file(tree, id);
    assert_eq!(children.len(), loaded.children.len(), "{}", tree.path(id));
    children.into_iter().zip(&loaded.children).for_each(|(id, child)| compare(tree, id, child, nodes));
}

/// Returns the scene's nodes, after checking them against a fresh load of its text.
fn checked_nodes(game: &LiveGame, scene: &str) -> Vec<NodeId> {
    let (files, tree, mut nodes) = (game.documents().files(), game.inspect().tree(), Vec::new());
    let loaded =
        SceneCache::default().load(scene, &Source::new(scene, "").start(), &tree, |path| files.source(path));
    compare(&tree, game.inspect().scene_root().unwrap(), &loaded.unwrap(), &mut nodes);
    nodes
}

fn random_change(game: &mut LiveGame, nodes: &[NodeId], random: &mut TestRng) -> Result<Change, String> {
    let [node, other, third] = [(); 3].map(|()| nodes[random.below(nodes.len())]);
    let (some, at) = (
        &[node, third][..1 + random.below(2)],
        dvec2(random.below(900) as f64, random.below(90) as f64 / 4.0),
    );
    let mut set = |name: &str, value: Value| {
        game.edit(node, name, value)?;
        game.inspect().store(&[(node, name.into())])
    };
    match random.below(12) {
        0 => set("position", at.into()),
        1 => set("rotation_degrees", at.y.into()),
        2 => set("z", Value::Int(at.x as i64)),
        3 => game.inspect().add(node, &NewNode::Type(NodeType::ALL[random.below(NodeType::ALL.len())]), at),
        4 => game.inspect().add(node, &NewNode::Type(NodeType::Polygon), at),
        5 => game.inspect().add(node, &NewNode::Scene("assets/scenes/top_down/crate.toml".into()), at),
        6 => game.inspect().duplicate(some),
        7 => game.inspect().paste(other, &game.inspect().copy(some)?),
        8 => game.inspect().rename(node, NAMES[random.below(NAMES.len())]),
        9 => game.inspect().delete(some),
        10 => game.inspect().move_nodes(some, other, None),
        _ => {
            let parent = game.inspect().tree().parent(other).unwrap();
            game.inspect().move_nodes(some, parent, Some(other))
        }
    }
}

#[test]
fn after_any_edits_the_file_loads_to_the_live_tree_and_undoing_all_gives_back_its_bytes() {
    let count: usize = std::env::var("HOTFOOT_EDITS").map_or(300, |count| count.parse().unwrap());
    let (mut random, mut edits, mut undos) = (TestRng::new(chosen_seed()), 0, 0);
    for scene in samples() {
        let files = sample_in_memory();
        let mut game = super::start(&files, &scene);
        let text = |game: &LiveGame| game.documents().files().read(&scene).unwrap();
        let (mut versions, mut current) = (vec![text(&game)], 0);
        for _ in 0..count {
            let nodes = checked_nodes(&game, &scene);
            match random.below(16) {
                0 => super::save(&mut game, &files).unwrap(),
                1 if current + 1 < versions.len() => {
                    game.step_changes(false).unwrap();
                    current += 1;
                }
                2..5 if current > 0 => {
                    game.step_changes(true).unwrap();
                    (current, undos) = (current - 1, undos + 1);
                }
                _ => {
                    let outcome = random_change(&mut game, &nodes, &mut random)
                        .and_then(|change| game.apply_change(change));
                    if game.is_stopped_by_error() {
                        // A script's `ready` has failed without the nodes that it needs, so the reload was rolled back.
                        game.step_changes(true).unwrap();
                        versions.truncate(current + 1);
                    } else if outcome.is_ok() && text(&game) != versions[current] {
                        versions.splice(current + 1.., [text(&game)]);
                        (current, edits) = (current + 1, edits + 1);
                    }
                }
            }
            assert!(text(&game) == versions[current] && !game.has_errors(), "{scene}: {:?}", game.problems());
        }
        for version in versions[..current].iter().rev() {
            game.step_changes(true).unwrap();
            assert!(text(&game) == *version, "{scene}");
            checked_nodes(&game, &scene);
            undos += 1;
        }
        super::save(&mut game, &files).unwrap();
        assert_eq!(files.read(&scene), sample_in_memory().read(&scene));
    }
    println!("{edits} edits and {undos} undos");
    assert!(edits > count * 2 && undos >= edits, "{edits} edits and {undos} undos");
}

//! Fuzzes scene hot reload with randomly corrupted files.

use std::collections::BTreeSet;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "[", "]", "[[", "]]", "{", "}", "\"", "'''", "=", ".", ",", "#", "\\", "\0", "\r", "é", "\u{feff}", "-", "0",
    "nan", "1e999", "1e308", "0x", "1979-05-27", "../", "{ a = [{}] }",
];

#[rustfmt::skip]
const LINES: &[&str] = &[
    "scene = 'room.toml'", "scene = 'slime.toml'", "type = 'Sprite'", "type = 'StaticBody'", "script = ''",
    "script = 'x.rhai'", "scale = [0, 0]", "global_position = [1, 1]", "name = 'Coin'", "groups = ['a', 'a']",
    "[Player.Feet.Toe]", "[Body]", "[Slime.Body]", "[[Coin]]", "[\"\"]", "[position]", "A.B.z = 1",
];

fn corrupt(text: &str, below: &mut impl FnMut(usize) -> usize) -> String {
    let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
    let (at, other) = (below(lines.len()), below(lines.len()));
    let column = lines[at].floor_char_boundary(below(30));
    match below(7) {
        0 => lines[at].insert_str(column, FRAGMENTS[below(FRAGMENTS.len())]),
        1 => lines[at].truncate(column),
        2 => lines.truncate(at + 1),
        3 => lines.swap(at, other),
        4 => lines[at].clear(),
        _ => lines.insert(at, LINES[below(LINES.len())].into()),
    }
    lines.join("\n")
}

/// A model built only from the scene events and the physics changes must stay in sync with the tree.
#[test]
fn corrupt_files_never_panic_or_lose_track_of_a_node() {
    let mut random = Pcg32::new(11, 1);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let mut project = SceneFixture::playing_room();
    project.spawn("slime.toml", project.node("Room/Coin"));
    let mut alive = BTreeSet::from_iter(project.tree.walk(project.tree.top()));
    let (mut stashed, mut physical) = (BTreeSet::new(), BTreeSet::new());
    let (mut changes, mut eventful) = (Vec::new(), 0);
    for _ in 0..5000 {
        let (path, text) = [("room.toml", ROOM), ("slime.toml", SLIME)][below(2)];
        let text = (0..below(4)).fold(text.to_owned(), |text, _| corrupt(&text, &mut below));
        let events = project.edit_file(path, &text);
        eventful += usize::from(!events.is_empty());
        for event in events {
            let (removed, restored_nodes) = match event {
                SceneEvent::Added(nodes) => {
                    assert!(nodes.iter().all(|&(id, _)| alive.insert(id)));
                    continue;
                }
                SceneEvent::Dropped(nodes) => {
                    assert!(nodes.iter().all(|id| stashed.remove(id)));
                    continue;
                }
                SceneEvent::Stashed(nodes) => (nodes, vec![]),
                SceneEvent::Restored(nodes) => (vec![], nodes),
                SceneEvent::Replaced { old, new, restored } => {
                    assert_eq!(stashed.insert(new), !restored);
                    (vec![old], vec![new])
                }
                _ => continue,
            };
            assert!(removed.iter().all(|&id| alive.remove(&id) && stashed.insert(id)));
            assert!(restored_nodes.iter().all(|&id| stashed.remove(&id) && alive.insert(id)));
        }
        let tree = &mut project.tree;
        assert_eq!(alive, tree.walk(tree.top()).collect());
        assert_eq!(tree.node_count() + 1, alive.len() + stashed.len());
        tree.drain_physics_changes(&mut changes);
        for change in &changes {
            let was_known =
                if change.removed { physical.remove(&change.node) } else { !physical.insert(change.node) };
            assert_eq!(was_known, !change.added);
        }
        assert!(physical.iter().eq(alive.iter().filter(|&&id| tree.node_type(id).is_physical())));
    }
    assert!(eventful > 500, "only {eventful} file changes did anything");
}

use crate::layout_rect::Bounds;
use crate::theme::{Theme, theme_key};
use glam::{DVec2, dvec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use std::collections::BTreeSet;

use crate::line_layout::{StackLayout, stack_size};
use crate::{NodeId, NodeType, Tree, Value};

fn set(tree: &mut Tree, id: NodeId, name: &str, value: impl Into<Value>) {
    if let Some(property) = tree.node_type(id).property(name) {
        property.set(tree, id, value.into()).unwrap();
    }
}

#[test]
fn each_row_of_a_long_column_is_in_place_as_soon_as_it_changes() {
    let mut tree = Tree::new();
    let column = tree.add(tree.top(), NodeType::Column).unwrap();
    let rows = Vec::from_iter((0..5000).map(|_| tree.add(column, NodeType::Slider).unwrap()));
    for (index, &row) in rows.iter().enumerate() {
        set(&mut tree, row, "size", dvec2(0.0, 30.0));
        assert_eq!(tree.layout_rect(row).size, dvec2(160.0, 30.0));
        assert_eq!(tree.shown_position(row), dvec2(0.0, 38.0 * index as f64));
    }
    assert_eq!(tree.layout_rect(column).size, dvec2(160.0, 38.0 * 5000.0 - 8.0));
}

#[test]
fn the_segment_tree_matches_sequential_addition() {
    let mut random = Pcg32::new(1, 2);

    for (spacing, unit) in [(8.0, 0.25), (-30.0, 1.0), (0.1, 1.0), (2.0, 0.3)] {
        let (mut line, mut sizes) = (StackLayout::new(1, spacing, 21), [None; 21]);
        for _ in 0..200 {
            let [at, width, height] = [21, 90, 90].map(|end| random.next_u32() % end);
            sizes[at as usize] = (width > 9).then(|| DVec2::new(width.into(), height.into()) * unit);
            line.set(at as usize, sizes[at as usize], false);
            assert_eq!(line.size(), stack_size(sizes.iter().flatten().copied(), 1, spacing));
        }
    }
}

#[test]
fn the_layout_cache_matches_a_fresh_layout() {
    use NodeType::*;
    for seed in 0..12 {
        let mut random = Pcg32::new(seed, 3);
        let mut below = |end: usize| random.next_u32() as usize % end;
        let unit = if seed % 3 == 0 { 0.7 } else { 1.0 };
        let mut tree = Tree::new();
        tree.screen_size = dvec2(960.0, 540.0);
        let panel = tree.add(tree.top(), Panel).unwrap();
        let list = tree.add(panel, [Column, Row, Grid, Column][seed as usize % 4]).unwrap();
        let mut nodes = vec![panel, list];
        for step in 0..400 {
            let (id, number) = (nodes[below(nodes.len())], below(40) as f64 * unit);
            match if step < 50 { 0 } else { below(16) } {
                0 => {
                    let node_type =
                        [Label, Label, Button, Row, Column, Panel, Node, Grid, Scroll, Tabs][below(10)];
                    nodes.push(tree.add([list, id][below(2)], node_type).unwrap());
                }
                1 if tree.depth(id) > 2 => drop(tree.remove(id)),
                2 => set(&mut tree, id, "visible", below(4) > 0),
                3 => set(&mut tree, id, "expand", below(3) == 0),
                4 => set(&mut tree, id, "font_size", number + 5.0),
                5 => set(&mut tree, id, "spacing", number - 10.0),
                6 => set(&mut tree, id, "position", DVec2::splat(number)),
                7 => set(
                    &mut tree,
                    id,
                    "size",
                    dvec2(below(2) as f64 * 300.0, below(2) as f64 * number * 50.0),
                ),
                9 => set(&mut tree, id, "columns", below(4) as i64 + 1),
                10 if tree.depth(id) > 2 => drop(tree.reparent(id, nodes[below(nodes.len())])),
                11 => set(&mut tree, id, "selected", below(3) as i64),
                8 => set(&mut tree, id, "anchor", ["fill", "center"][below(2)]),
                _ => set(&mut tree, id, "text", "some words ".repeat(below(6)).as_str()),
            }
            nodes.retain(|&id| tree.alive(id));
            for container in [id, list]
                .into_iter()
                .flat_map(|id| tree.alive(id).then(|| tree.parent(id)).flatten())
                .chain([list])
            {
                if tree.as_control(container).is_some() && below(4) > 0 {
                    let fresh = tree.clone();
                    fresh.arrange(container, &fresh.layout_rect(container), None, &mut |child, frame| {
                        if let Some(frame) = frame {
                            let cached = tree.layout_rect(child);
                            assert_eq!(
                                (cached.corner, cached.size),
                                (frame.corner, frame.size),
                                "{seed} {step}"
                            );
                        }
                    });
                }
            }
        }
    }
}

#[test]
fn the_list_of_controls_is_whole() {
    let controls = NodeType::ALL.iter().filter(|it| it.default_data().control().is_some());
    assert_eq!(BTreeSet::from_iter(controls), BTreeSet::from_iter(NodeType::CONTROLS));
    assert_eq!(NodeType::FOCUSABLE[0], NodeType::Button);
    assert!(NodeType::FOCUSABLE.iter().all(|it| it.is_listed()));
}

#[test]
fn whatever_a_theme_can_set_is_a_controls_own_once_it_is_set() {
    for &node_type in NodeType::CONTROLS {
        for property in Theme::properties(node_type) {
            let mut tree = Tree::new();
            let id = tree.add(tree.top(), node_type).unwrap();
            let (is_set, value) = (
                |tree: &Tree| tree.control(id).theming.is_set(theme_key(property.name)),
                property.get(&tree, id),
            );
            property.set(&mut tree, id, value).unwrap();
            assert!(is_set(&tree), "{node_type}.{}", property.name);
            property.reset(&mut tree, id).unwrap();
            assert!(!is_set(&tree), "{node_type}.{}", property.name);
        }
    }
}

#[test]
fn a_long_list_in_a_scroll_gives_only_the_rows_near_the_view() {
    for (node_type, columns) in [(NodeType::Column, 1), (NodeType::Grid, 4)] {
        let mut tree = Tree::new();
        let list = tree.add(tree.top(), node_type).unwrap();
        set(&mut tree, list, "columns", columns as i64);
        let rows = Vec::from_iter((0..10_000).map(|_| tree.add(list, NodeType::Slider).unwrap()));
        let marker = tree.add(list, NodeType::Sprite).unwrap();
        let (sight, mut seen) = (Bounds::new(dvec2(0.0, 32_000.0), dvec2(160.0, 320.0)), Vec::new());
        tree.arrange(list, &tree.layout_rect(list), Some(sight), &mut |child, _| seen.push(child));
        assert!(rows[1000 * columns..1010 * columns].iter().chain([&marker]).all(|row| seen.contains(row)));
        assert!(seen.len() < 25 * columns, "{}", seen.len());
    }
}

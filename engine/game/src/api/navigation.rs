//! Paths and flow fields through a TileMap.

use glam::DVec2;
use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Node, Opaque, Result, SharedOpaque, Vm};
use hotfoot_world::map::MAX_SEARCH_CELLS;
use hotfoot_world::{Flow, NodeType, PathOptions, Value as Plain, ValueType};

use super::annotations::annotated_parameters;
use super::options::{OptionNames, names_of, read_options};
use super::properties::method_of;
use crate::convert::node_of;
use crate::host::HostAccess;
use crate::sim::nodes::PropertyMap;

const OPTIONS: &[(&str, ValueType)] = &[
    ("radius", ValueType::Float),
    ("costs", ValueType::Table),
    ("smooth", ValueType::Bool),
    ("limit", ValueType::Int),
];
const FLOW_OPTIONS: &[(&str, ValueType)] = OPTIONS.split_at(2).0;

annotated_parameters! {
    PathOptionMap(PropertyMap) = OptionNames(|| names_of(OPTIONS));
    FlowOptionMap(PropertyMap) = OptionNames(|| names_of(FLOW_OPTIONS));
}

fn search_limit(cells: i64) -> usize {
    cells.clamp(0, MAX_SEARCH_CELLS as i64) as usize
}

fn path_options(vm: &Vm, given: PropertyMap, declared: &[(&'static str, ValueType)]) -> Result<PathOptions> {
    let mut options = PathOptions::default();
    // No two options have the same type, so the type identifies the option.
    for (_, value) in read_options(vm, given, declared)? {
        match value {
            Plain::Float(radius) => options.walker.radius = radius,
            Plain::Bool(is_smooth) => options.is_smooth = is_smooth,
            Plain::Int(limit) => options.limit = search_limit(limit),
            Plain::Table(costs) => {
                for (name, cost) in costs.iter() {
                    let cost = ValueType::Float
                        .coerce(cost.clone())
                        .map_err(|why| format!("the cost of `{name}`: {why}"))?;
                    options.walker.costs.extend(cost.as_float().map(|cost| (name.clone(), cost)));
                }
            }
            _ => {}
        }
    }
    Ok(options)
}

fn find_path(vm: &Vm, node: Node, ends: [DVec2; 2], options: PathOptions) -> Result<Vec<DVec2>> {
    Ok(vm.with_node(node, |state, id| state.physics.find_path(&mut state.tree, id, ends, &options))??)
}

fn flow_toward(vm: &Vm, node: Node, goal: DVec2, options: PathOptions) -> Result<Opaque<Flow>> {
    Ok(Opaque(vm.with_node(node, |state, id| Flow::new(&state.tree, id, goal, options.walker))??))
}

#[inline(always)]
fn direction_at(vm: &Vm, flow: SharedOpaque<Flow>, position: DVec2) -> Result<DVec2> {
    let flow = flow.get(vm)?;
    Ok(vm.with_node(node_of(flow.map), |state, _| {
        state.physics.flow_direction(&mut state.tree, &flow, position)
    })??)
}

pub(super) fn declare(api: &mut Api) {
    use NodeType::TileMap;
    api.section("Nodes", Availability::Game);
    let help = "The centres of the cells on a shortest way round the map's walls, without the start; `[]` if there is none.";
    method_of(
        api,
        TileMap,
        "node.find_path(from, to)",
        help,
        |vm: &Vm, node: Node, from: DVec2, to: DVec2| find_path(vm, node, [from, to], PathOptions::default()),
    );
    let help = "The same, but it gives up after visiting that many cells.";
    let limited = |vm: &Vm, node: Node, from: DVec2, to: DVec2, limit: i64| {
        find_path(vm, node, [from, to], PathOptions { limit: search_limit(limit), ..PathOptions::default() })
    };
    method_of(api, TileMap, "node.find_path(from, to, limit)", help, limited);
    let help = "The same, with any of the walker's `radius`, the `costs` of classes and layers, `smooth` and `limit`.";
    let with_options =
        |vm: &Vm, node: Node, from: DVec2, to: DVec2, PathOptionMap(options): PathOptionMap| {
            find_path(vm, node, [from, to], path_options(vm, options, OPTIONS)?)
        };
    method_of(api, TileMap, "node.find_path(from, to, options)", help, with_options);
    let help =
        "A flow field, which leads to a world position from all over the map for the price of one search.";
    method_of(api, TileMap, "node.flow_toward(goal)", help, |vm: &Vm, node: Node, goal: DVec2| {
        flow_toward(vm, node, goal, PathOptions::default())
    });
    let with_options = |vm: &Vm, node: Node, goal: DVec2, FlowOptionMap(options): FlowOptionMap| {
        flow_toward(vm, node, goal, path_options(vm, options, FLOW_OPTIONS)?)
    };
    method_of(
        api,
        TileMap,
        "node.flow_toward(goal, options)",
        "The same, with `radius` or `costs`.",
        with_options,
    );
    api.section("Flow fields", Availability::Game);
    api.function(
        "flow.direction_at(position)",
        "The way to go from a world position, of length 1; or zero at the goal and where there is no way.",
        direction_at,
    );
    api.getter("flow.goal", "The world position that it leads to.", |_: &Vm, Opaque(flow): Opaque<Flow>| {
        flow.goal
    });

    let engine = api.engine();
    engine.register_type_with_name::<Flow>("flow");
    engine.register_fn("to_string", |flow: &mut Flow| format!("flow toward {}", Plain::from(flow.goal)));
    // The state's hash takes in this text.
    engine.register_fn("to_debug", |Flow { goal, walker, .. }: &mut Flow| {
        format!("flow({:?}, {:?}, radius {:?}, costs {:?})", goal.x, goal.y, walker.radius, walker.costs)
    });
}

//! Flow fields: one search outward from a goal gives every walker its direction. It goes only as far as they ask.

use std::rc::Rc;

use glam::{DVec2, IVec2};

use super::cache::{FIELD_LIMITS, most_recent};
use super::graph::Graph;
use super::search::Search;
use super::{PathOptions, Walker};
use crate::collision::DISTANCE_EPSILON;
use crate::map::MAX_SEARCH_CELLS;
use crate::physics::tiles::TileMapBody;
use crate::{NodeId, Physics, Tree, check};

/// The most cells that are searched from the end of a field to a goal that shares its cell with a wall.
const LAST_CELLS: usize = 16;

/// A flow field as a script holds it. It only describes the field, so it follows every change of the map.
#[derive(Clone, Debug)]
pub struct Flow {
    pub map: NodeId,
    pub goal: DVec2,
    pub walker: Rc<Walker>,
}

impl Flow {
    /// `map` must be a live TileMap.
    pub fn new(tree: &Tree, map: NodeId, goal: DVec2, walker: Walker) -> Result<Self, String> {
        walker.check(tree, map)?;
        Ok(Self { map, goal: check::finite_vector(goal)?, walker: Rc::new(walker) })
    }
}

pub(super) struct FlowField {
    /// The goal that it last served. Others with the same endpoint share it.
    goal: DVec2,
    endpoint: (IVec2, Vec<IVec2>),
    search: Search,
}

impl FlowField {
    pub fn size(&self) -> usize {
        self.search.size()
    }
}

/// Where a walker goes next.
enum Heading {
    To(DVec2),
    /// It is at the end of the field, and walls may still be between it and the goal.
    Last,
    Nowhere,
}

impl TileMapBody {
    fn goal_endpoint(&self, graph: &mut Graph, goal: DVec2) -> (IVec2, Vec<IVec2>) {
        if graph.walker.radius > 0.0 {
            return self.wide_entry(graph, goal).map(|node| (node, vec![node])).unwrap_or_default();
        }
        let Some(goal) = self.waypoint(goal).filter(|_| !self.is_in_wall(goal, -DISTANCE_EPSILON)) else {
            return Default::default();
        };
        let approach = self.approach(goal, |_| false);
        (self.node_of(approach.last().cell), approach.exits.iter().map(|&cell| self.node_of(cell)).collect())
    }

    #[inline(always)]
    fn field<'a>(&self, graph: &mut Graph, fields: &'a mut Vec<FlowField>, goal: DVec2) -> &'a mut Search {
        match fields.iter().rposition(|field| field.goal == goal) {
            Some(index) => &mut fields[index].search,
            None => self.field_for_new_goal(graph, fields, goal),
        }
    }

    #[cold]
    fn field_for_new_goal<'a>(
        &self,
        graph: &mut Graph,
        fields: &'a mut Vec<FlowField>,
        goal: DVec2,
    ) -> &'a mut Search {
        let endpoint = self.goal_endpoint(graph, goal);
        let new = || {
            let search = Search::new(graph, self, (endpoint.0, &endpoint.1), None, MAX_SEARCH_CELLS);
            FlowField { goal, endpoint: endpoint.clone(), search }
        };
        let field = most_recent(fields, |field| field.endpoint == endpoint, new, FIELD_LIMITS);
        field.goal = goal;
        &mut field.search
    }

    #[inline(always)]
    fn heading_through_cells(&self, graph: &mut Graph, search: &mut Search, from: DVec2) -> Heading {
        let node = graph.node_at(self, from);
        match search.known_parent(graph, node) {
            Some(next) => Heading::To(graph.point(next)),
            None => self.search_for_heading(graph, search, node, from),
        }
    }

    #[inline(never)]
    fn search_for_heading(
        &self,
        graph: &mut Graph,
        search: &mut Search,
        node: IVec2,
        from: DVec2,
    ) -> Heading {
        // The node decides, not the point, so the answer is the same once the search has passed it.
        if self.waypoint(graph.point(node)).is_some() && graph.is_open(self, node) {
            let Some(visit) = search.settle(graph, self, node) else { return Heading::Nowhere };
            return visit.parent(node).map_or(Heading::Last, |next| Heading::To(graph.point(next)));
        }
        let Some(start) = self.waypoint(from) else { return Heading::Nowhere };
        let approach = self.approach(start, |_| false);
        let exits = approach.exits.iter().map(|&cell| self.node_of(cell));
        let reached = exits.filter_map(|node| Some((node, search.settle(graph, self, node)?)));
        match reached.min_by_key(|(_, visit)| visit.cost) {
            Some((node, visit)) if visit.parent(node).is_some() => {
                Heading::To(approach.waypoints.get(1).map_or(graph.point(node), |next| next.point))
            }
            _ => Heading::Last,
        }
    }

    #[inline(never)]
    fn wide_heading(&self, graph: &mut Graph, search: &mut Search, [from, goal]: [DVec2; 2]) -> Heading {
        let entry = self.wide_entry(graph, from);
        let Some((node, visit)) = entry.and_then(|node| Some((node, search.settle(graph, self, node)?)))
        else {
            return Heading::Nowhere;
        };
        let next = visit.parent(node).map_or(goal, |next| graph.point(next));
        Heading::To(if self.fits_along(from, next, graph.walker.radius) { next } else { graph.point(node) })
    }

    #[cold]
    fn last_heading(&self, from: DVec2, goal: DVec2) -> DVec2 {
        if self.has_line_of_sight(from, goal) && !self.is_in_wall(goal, -DISTANCE_EPSILON) {
            return goal;
        }
        let options = PathOptions { limit: LAST_CELLS, ..PathOptions::default() };
        self.path_through_cells([from, goal], &options).first().copied().unwrap_or(from)
    }

    #[inline(always)]
    fn flow_direction(&self, Flow { goal, walker, .. }: &Flow, from: DVec2) -> DVec2 {
        let heading = self.navigation.with_fields(self, walker, |graph, fields| {
            let search = self.field(graph, fields, *goal);
            match walker.radius > 0.0 {
                true => self.wide_heading(graph, search, [from, *goal]),
                false => self.heading_through_cells(graph, search, from),
            }
        });
        let next = match heading {
            Heading::To(point) => point,
            Heading::Last => self.last_heading(from, *goal),
            Heading::Nowhere => from,
        };
        // A branch is quicker than `normalize_or_zero`, whose test every walker would wait for.
        let length = (next - from).length();
        if !length.is_normal() {
            std::hint::cold_path();
            return DVec2::ZERO;
        }
        (next - from) / length
    }
}

impl Physics {
    /// The unit vector toward the flow's goal from a point, or zero if there is no way. Its map must be alive.
    #[inline(always)]
    pub fn flow_direction(&mut self, tree: &mut Tree, flow: &Flow, from: DVec2) -> Result<DVec2, String> {
        let from = check::finite_vector(from)?;
        Ok(self
            .tile_map_of(tree, flow.map)
            .map_or(DVec2::ZERO, |tile_map| tile_map.flow_direction(flow, from)))
    }
}

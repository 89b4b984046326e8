//! Where a state machine's nodes go. Each transition is a line in its state's node, so that no label lies on an arrow.

use curtain_shared::inherit::Resolved;
use curtain_shared::model::Transition;
use egui::{Pos2, Rect, Vec2, pos2, vec2};

/// The part of a node that has its name.
pub const HEAD: Vec2 = vec2(210.0, 40.0);
pub const LINE_HEIGHT: f32 = 17.0;
/// The distance between the lanes that arrows run in, beside a column.
pub const LANE_WIDTH: f32 = 11.0;
const GAP: f32 = 18.0;
const COLUMN_SPACING: f32 = 320.0;
const TALLEST_COLUMN: f32 = 900.0;
const MOST_ARROWS: usize = 400;

pub struct Graph<'a> {
    /// One for each state, then one for "any state".
    pub nodes: Vec<Rect>,
    pub arrows: Vec<Arrow<'a>>,
}

/// One that stays in its state leads from a node to itself.
pub struct Arrow<'a> {
    pub transition: &'a Transition,
    pub from: usize,
    pub to: usize,
    /// Its place in its list, and so its line in its node.
    pub index: usize,
    pub route: Route,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Stay,
    /// Beside a column, in a lane that counts from 1.
    DownOnTheRight(u32),
    UpOnTheLeft(u32),
    Across,
}

impl<'a> Graph<'a> {
    pub fn of(class: &Resolved<'a>) -> Self {
        let mut arrows = arrows_of(class);
        let nodes = nodes_of(class, &arrows);
        choose_routes(&mut arrows, &nodes);
        Self { nodes, arrows }
    }

    /// Where a state is, as its file has that.
    pub fn place(&self, node: usize) -> Pos2 {
        self.nodes[node].min + HEAD / 2.0
    }

    pub fn bounds(&self) -> Rect {
        let lane = |arrow: &Arrow| match arrow.route {
            Route::DownOnTheRight(lane) | Route::UpOnTheLeft(lane) => lane,
            Route::Stay | Route::Across => 0,
        };
        let lanes = self.arrows.iter().map(lane).max().unwrap_or(0);
        let all = self.nodes.iter().fold(Rect::NOTHING, |all, node| all.union(*node));
        all.expand2(vec2((lanes + 1) as f32 * LANE_WIDTH, 0.0))
    }
}

fn arrows_of<'a>(class: &Resolved<'a>) -> Vec<Arrow<'a>> {
    let mut arrows = Vec::new();
    let mut add = |from: usize, index: usize, transition: &'a Transition| {
        let to = class.states.get_index_of(transition.go.as_str()).unwrap_or(from);
        arrows.push(Arrow { transition, from, to, index, route: Route::Stay });
    };
    for (from, (_, state)) in class.states.values().enumerate() {
        for (index, transition) in state.on.iter().enumerate() {
            add(from, index, transition);
        }
    }
    for (index, transition) in class.any_state().enumerate() {
        add(class.states.len(), index, transition);
    }
    arrows.truncate(MOST_ARROWS);
    arrows
}

/// States without a place of their own stand in a column, in the order of play, under "any state".
fn nodes_of(class: &Resolved, arrows: &[Arrow]) -> Vec<Rect> {
    let count = class.states.len();
    let node_at = |node: usize, corner: Pos2| {
        let lines = arrows.iter().filter(|arrow| arrow.from == node).count() as f32;
        Rect::from_min_size(corner, HEAD + vec2(0.0, lines * LINE_HEIGHT + lines.min(1.0) * 4.0))
    };
    let mut nodes = Vec::new();
    for (node, (_, state)) in class.states.values().enumerate() {
        let at = state.at.map(|(x, y)| pos2(x as f32, y as f32)).filter(|at| at.is_finite());
        nodes.push(at.map(|at| node_at(node, at - HEAD / 2.0)));
    }
    let first = Pos2::ZERO - HEAD / 2.0;
    let mut corner = first;
    for state in in_order_of_play(arrows, class.start(), count) {
        while nodes[state].is_none() {
            if corner.y > TALLEST_COLUMN {
                corner = pos2(corner.x + COLUMN_SPACING, first.y);
            }
            let node = node_at(state, corner);
            let in_the_way = nodes.iter().flatten().find(|other| other.expand(GAP - 1.0).intersects(node));
            corner.y = in_the_way.unwrap_or(&node).bottom() + GAP;
            if in_the_way.is_none() {
                nodes[state] = Some(node);
            }
        }
    }
    let mut nodes: Vec<_> = nodes.into_iter().flatten().collect();
    let top = nodes.iter().map(|node| node.min).min_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or(first);
    let any_state = node_at(count, top);
    nodes.push(any_state.translate(vec2(0.0, -any_state.height() - 1.5 * GAP)));
    nodes
}

/// Each state comes before those that it leads to, but for the arrows that close a loop.
fn in_order_of_play(arrows: &[Arrow], start: usize, count: usize) -> Vec<usize> {
    fn finish(state: usize, arrows: &[Arrow], seen: &mut [bool], finished: &mut Vec<usize>) {
        if seen.get(state) == Some(&false) {
            seen[state] = true;
            for arrow in arrows.iter().rev().filter(|arrow| arrow.from == state) {
                finish(arrow.to, arrows, seen, finished);
            }
            finished.push(state);
        }
    }
    let mut order = Vec::new();
    let mut seen = vec![false; count];
    for first in [start].into_iter().chain(0..count) {
        let mut finished = Vec::new();
        finish(first, arrows, &mut seen, &mut finished);
        order.extend(finished.into_iter().rev());
    }
    order
}

/// A short arrow takes an inner lane, so that few cross. Those that end in one state can share a lane.
fn choose_routes(arrows: &mut [Arrow], nodes: &[Rect]) {
    let reach = |arrow: &Arrow| {
        let line = nodes[arrow.from].top() + HEAD.y + arrow.index as f32 * LINE_HEIGHT;
        egui::Rangef::new(line, nodes[arrow.to].top() + HEAD.y / 2.0).as_positive()
    };
    arrows.sort_by(|a, b| reach(a).span().total_cmp(&reach(b).span()));
    for next in 0..arrows.len() {
        let arrow = &arrows[next];
        let from = nodes[arrow.from];
        let to = nodes[arrow.to];
        let in_lane = if to.top() > from.top() { Route::DownOnTheRight } else { Route::UpOnTheLeft };
        let is_in_the_way = |other: &Arrow, route: Route| {
            let is_beside = nodes[other.from].x_range().intersects(from.x_range());
            other.route == route && other.to != arrow.to && is_beside && reach(other).intersects(reach(arrow))
        };
        let is_free = |route: &Route| !arrows[..next].iter().any(|other| is_in_the_way(other, *route));
        arrows[next].route = if arrow.from == arrow.to {
            Route::Stay
        } else if from.x_range().expand(GAP).intersects(to.x_range()) {
            (1..=MOST_ARROWS as u32).map(in_lane).find(is_free).unwrap_or(Route::Across)
        } else {
            Route::Across
        };
    }
}

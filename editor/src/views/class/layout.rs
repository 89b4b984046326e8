//! Where a state machine's nodes and arrows go.

use curtain_shared::inherit::Resolved;
use curtain_shared::model::Transition;
use egui::{Pos2, Rect, Vec2, pos2, vec2};

pub const NODE: Vec2 = vec2(130.0, 42.0);
const SPACING: Vec2 = vec2(250.0, 104.0);
const MOST_ARROWS: usize = 400;

pub struct Graph<'a> {
    /// The centre of each state, then that of "any state".
    pub places: Vec<Pos2>,
    /// Those that join the same two nodes are together.
    pub arrows: Vec<Arrow<'a>>,
}

/// One that stays in its state leads from a node to itself.
pub struct Arrow<'a> {
    pub transition: &'a Transition,
    pub from: usize,
    pub to: usize,
    /// Its place in its list.
    pub index: usize,
}

impl<'a> Graph<'a> {
    pub fn of(class: &Resolved<'a>) -> Self {
        let count = class.states.len();
        let mut arrows = Vec::new();
        let mut add = |from: usize, index: usize, transition: &'a Transition| {
            let to = class.states.get_index_of(transition.go.as_str()).unwrap_or(from);
            arrows.push(Arrow { transition, from, to, index });
        };
        for (from, (_, state)) in class.states.values().enumerate() {
            for (index, transition) in state.on.iter().enumerate() {
                add(from, index, transition);
            }
        }
        // The node of "any state" comes after the states.
        for (index, transition) in class.any_state().enumerate() {
            add(count, index, transition);
        }
        arrows.truncate(MOST_ARROWS);
        let order = in_order_of_play(&arrows, class.start(), count);
        arrows.sort_by_key(|arrow| (arrow.from, arrow.to));

        // States without a place of their own fill two columns, row by row. The view is taller than it is wide.
        let columns = if count < 3 { 1 } else { count.isqrt().max(2) };
        let mut places: Vec<Option<Pos2>> = class
            .states
            .values()
            .map(|(_, state)| state.at.map(|(x, y)| pos2(x as f32, y as f32)).filter(|at| at.is_finite()))
            .collect();
        // Every second row runs from right to left, so that each state is beside the one before it.
        let snake = |slot: usize| {
            let row = slot / columns;
            let column = if row.is_multiple_of(2) { slot % columns } else { columns - 1 - slot % columns };
            (vec2(column as f32, row as f32) * SPACING).to_pos2()
        };
        let taken: Vec<_> = places.iter().flatten().map(|at| Rect::from_center_size(*at, SPACING * 1.5)).collect();
        let mut free = (0..).map(snake).filter(|slot| !taken.iter().any(|room| room.contains(*slot)));
        for state in order {
            places[state] = places[state].or_else(|| free.next());
        }
        let mut places: Vec<_> = places.into_iter().flatten().collect();
        let above = places.iter().map(|at| at.y).fold(0.0, f32::min) - SPACING.y * 0.9;
        places.push(pos2(SPACING.x * (columns - 1) as f32 / 2.0, above));
        Self { places, arrows }
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_points(&self.places).expand2(NODE / 2.0)
    }
}

/// The states as one would follow the arrows from the start, then those that no arrow leads to.
fn in_order_of_play(arrows: &[Arrow], start: usize, count: usize) -> Vec<usize> {
    let mut order = Vec::new();
    let mut seen = vec![false; count];
    let mut pending: Vec<_> = (0..count).rev().chain([start]).collect();
    while let Some(state) = pending.pop() {
        if state < count && !seen[state] {
            seen[state] = true;
            order.push(state);
            pending.extend(arrows.iter().rev().filter(|arrow| arrow.from == state).map(|arrow| arrow.to));
        }
    }
    order
}

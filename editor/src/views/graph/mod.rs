//! The states of a class or a ship, as a graph.

mod arrows;
mod layout;

use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Condition, PatternUse, State, Transition};
use curtain_shared::part::Part;
use curtain_shared::path;
use egui::emath::TSTransform;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::context::{Context, Piece};
use crate::edits::parts::{self, behaviour_path};
use crate::form::kind_name;
use crate::panels::gallery::{DraggedPattern, use_pattern};
use crate::playtest::preview::Preview;
use crate::widgets::gesture::is_pointer_held;
use crate::widgets::{self, Icon, Theme, labelled_button};
use crate::words::counted;
use layout::{Graph, HEAD};

#[derive(Default)]
pub struct GraphView {
    /// It fits the graph anew whenever nothing is dragged.
    screen_from_graph: Option<TSTransform>,
}

/// The graph on screen in one frame.
struct Canvas<'a> {
    owner: &'a Part,
    class: &'a Resolved<'a>,
    is_own: bool,
    painter: Painter,
    zoom: f32,
    /// One for each state, then one for "any state".
    nodes: Vec<Rect>,
}

impl GraphView {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, owner: &Part, preview: &Preview) {
        let Some(class) = parts::resolve(cx.project, owner) else { return };
        let rect = ui.available_rect_before_wrap();
        let background = widgets::canvas(ui, rect, "State graph");
        let graph = Graph::of(&class);
        let screen_from_graph = match self.screen_from_graph {
            Some(held) if is_pointer_held(ui) => held,
            _ => fitting(&graph, rect),
        };
        self.screen_from_graph = Some(screen_from_graph);
        let zoom = screen_from_graph.scaling;
        let nodes = graph.nodes.iter().map(|node| screen_from_graph * *node).collect();
        let canvas =
            Canvas { owner, class: &class, is_own: owner.is_in(cx.project), painter: ui.painter_at(rect), zoom, nodes };
        let to_graph = |position: Pos2| screen_from_graph.inverse() * position;

        canvas.arrows(ui, cx, &graph);
        // A card's lead-in is not in the graph, and has the card's name.
        let running = preview.state_name().and_then(|name| class.states.get_index_of(name));
        for index in 0..canvas.nodes.len() {
            let response = canvas.node(ui, cx, index, running == Some(index));
            // An inherited state comes from an ancestor other than 0, and cannot be moved.
            if canvas.is_own
                && let Some((name, (0, _))) = class.states.get_index(index)
                && let Some(at) = widgets::dragged_to(&response)
            {
                let grip = at - response.total_drag_delta().unwrap_or_default() - canvas.head(index).center();
                let grabbed = ui.data_mut(|data| *data.get_temp_mut_or(response.id, grip));
                place_states(cx, owner, &class, &graph, (*name).to_owned(), to_graph(at - grabbed), "Move a state");
            } else {
                ui.data_mut(|data| data.remove::<Vec2>(response.id));
            }
        }
        canvas.lines(ui, cx, &graph);

        match background.interact_pointer_pos() {
            Some(at) if background.double_clicked() && canvas.is_own => {
                place_states(cx, owner, &class, &graph, unused_state(&class), to_graph(at), "Add state");
            }
            Some(_) if background.clicked() => cx.workspace.piece = Piece::Whole,
            _ if background.hovered() && canvas.is_own => {
                cx.workspace.hint =
                    "Double-click to add a state · Drag from a state's dot to another state for a transition";
            }
            _ => {}
        }
    }
}

fn fitting(graph: &Graph, room: Rect) -> TSTransform {
    let bounds = graph.bounds().expand2(vec2(12.0, 18.0));
    let zoom = (room.size() / bounds.size()).min_elem().clamp(0.2, 1.0);
    TSTransform::new(room.center().to_vec2() - bounds.center().to_vec2() * zoom, zoom)
}

/// What fires in a state, to follow the name of its mover.
fn firing<'a>(emitters: usize, patterns: impl Iterator<Item = &'a PatternUse>) -> String {
    let mut text = match patterns.collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => format!(", {}", only.pattern),
        ref several => format!(", {}", counted(several.len(), "pattern")),
    };
    if emitters > 0 {
        text = format!("{text}, {}", counted(emitters, "emitter"));
    }
    text
}

fn unused_state(class: &Resolved) -> String {
    let names = (class.states.len() + 1..).map(|number| format!("state{number}"));
    names.take(class.states.len() + 1).find(|name| !class.states.contains_key(name.as_str())).unwrap_or_default()
}

pub fn add_state_button(ui: &mut Ui, cx: &mut Context, owner: &Part) {
    let Some(class) = parts::resolve(cx.project, owner) else { return };
    if ui.add(labelled_button(Icon::Add, "Add state")).accessible_name("Add state").clicked() {
        let owner = owner.clone();
        let name = unused_state(&class);
        cx.edit("Add state", move |project, workspace| {
            if let Some(class) = parts::behaviour_mut(project, &owner) {
                class.states.insert(name.clone(), State::default());
            }
            workspace.piece = Piece::State(name);
        });
    }
}

/// Puts a state, which may be new, at a place. The others are pinned where they are, so that they do not jump.
fn place_states(cx: &mut Context, owner: &Part, class: &Resolved, graph: &Graph, name: String, at: Pos2, label: &str) {
    let rounded = |at: Pos2| Some((f64::from((at.x / 10.0).round() * 10.0), f64::from((at.y / 10.0).round() * 10.0)));
    let owner = owner.clone();
    let places: Vec<_> =
        class.states.keys().enumerate().map(|(node, name)| ((*name).to_owned(), graph.place(node))).collect();
    cx.edit(label, move |project, workspace| {
        let Some(class) = parts::behaviour_mut(project, &owner) else { return };
        for (other, place) in places {
            class.states.entry(other).and_modify(|state| state.at = rounded(place));
        }
        class.states.entry(name.clone()).or_default().at = rounded(at);
        workspace.piece = Piece::State(name);
    });
}

impl Canvas<'_> {
    fn piece(&self, node: usize) -> Piece {
        self.class.states.get_index(node).map_or(Piece::AnyState, |(name, _)| Piece::State((*name).to_owned()))
    }

    fn head(&self, node: usize) -> Rect {
        Rect::from_min_size(self.nodes[node].min, HEAD * self.zoom)
    }

    /// One line in the middle of a room, cut short if it must be.
    fn text(&self, room: Rect, text: &str, size: f32, ink: Color32) {
        let font = FontId::proportional((size * self.zoom).max(8.0).round());
        let mut line = LayoutJob::simple_singleline(text.to_owned(), font, ink);
        line.wrap = TextWrapping::truncate_at_width(room.width() - 10.0);
        let line = self.painter.layout_job(line);
        self.painter.galley(room.center() - line.size() / 2.0, line, ink);
    }

    fn node(&self, ui: &Ui, cx: &mut Context, index: usize, is_running: bool) -> Response {
        let rect = self.nodes[index];
        let theme = Theme::of(ui);
        let piece = self.piece(index);
        let state = self.class.states.get_index(index);
        let (title, detail) = match state {
            Some((name, (_, state))) => {
                (*name, kind_name(&state.mover) + &firing(state.emitters.len(), state.patterns.iter()))
            }
            None => ("Any state", format!("Always{}", firing(self.class.emitters().count(), self.class.patterns()))),
        };
        let response = ui.interact(rect, ui.scope_id().with(("node", index)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("State {title}")));
        if response.is_pointer_button_down_on() || response.clicked() {
            cx.workspace.piece = piece.clone();
            cx.workspace.step = None;
        }
        let is_offered_a_pattern = self.is_own && response.dnd_hover_payload::<DraggedPattern>().is_some();
        if is_offered_a_pattern && let Some(dropped) = response.dnd_release_payload::<DraggedPattern>() {
            use_pattern(cx, self.owner.clone(), piece.clone(), &dropped.0);
        }

        let is_inherited = state.is_some_and(|(_, (from, _))| *from > 0);
        let is_raised = state.is_some() && !is_inherited && ui.visuals().dark_mode;
        let fill = if is_raised { ui.visuals().widgets.inactive.bg_fill } else { ui.visuals().panel_fill };
        let outline = if cx.workspace.piece == piece || is_offered_a_pattern {
            Stroke::new(2.0, theme.accent)
        } else {
            Stroke::new(1.0, ui.visuals().weak_text_color().gamma_multiply(0.5))
        };
        if is_running {
            self.painter.rect_filled(rect.expand(5.0), 11.0, theme.good.gamma_multiply(0.45));
        }
        self.painter.rect(
            rect,
            if state.is_some() { 7.0 } else { 14.0 * self.zoom },
            fill,
            outline,
            StrokeKind::Inside,
        );
        let ink = if is_inherited { ui.visuals().weak_text_color() } else { ui.visuals().strong_text_color() };
        let (upper, lower) = self.head(index).shrink2(vec2(0.0, 3.0 * self.zoom)).split_top_bottom_at_fraction(0.55);
        self.text(upper, title, 14.0, ink);
        self.text(lower, &detail, 11.0, ui.visuals().weak_text_color());
        if let Some(role) = self.role_of(index) {
            widgets::pill(
                &self.painter,
                rect.left_top() + vec2(6.0, 0.0),
                Align2::LEFT_CENTER,
                role,
                theme.scrolling,
                widgets::theme::INK,
            );
        }
        if self.is_own && !is_inherited {
            self.connector(ui, cx, index, title);
        }
        response
    }

    fn role_of(&self, node: usize) -> Option<&'static str> {
        if node == self.class.start() && node < self.class.states.len() {
            Some("start")
        } else if Some(node) == self.class.dying() {
            Some("dying")
        } else if self.class.states.get_index(node).is_some_and(|(_, (_, state))| state.card.is_some()) {
            Some("card")
        } else {
            None
        }
    }

    /// The dot from which a new transition is dragged.
    fn connector(&self, ui: &Ui, cx: &mut Context, from: usize, title: &str) {
        let start = self.nodes[from].center_bottom() + vec2(0.0, 2.0);
        let response = widgets::handle(ui, start, &format!("New transition from {title}"), Theme::of(ui).accent);
        let Some(end) = response.interact_pointer_pos() else { return };
        self.painter.line_segment([start, end], (1.5, Theme::of(ui).accent));
        let target =
            self.nodes.iter().position(|node| node.contains(end)).and_then(|node| self.class.states.get_index(node));
        if response.drag_stopped()
            && let Some((go, _)) = target
        {
            let owner = self.owner.clone();
            let piece = self.piece(from);
            let go = (*go).to_owned();
            cx.edit("Add transition", move |project, workspace| {
                let Some(class) = parts::behaviour_mut(project, &owner) else { return };
                let (list, path, when) = match &piece {
                    Piece::State(name) => (
                        &mut class.states.entry(name.clone()).or_default().on,
                        path!["states", name.as_str(), "on"],
                        Condition::After(120.into()),
                    ),
                    _ => (&mut class.any_state, path!["any_state"], Condition::HealthBelow(0.5.into())),
                };
                // From any state it would otherwise be taken again and again.
                list.push(Transition { when, go, once: piece == Piece::AnyState, ..Transition::default() });
                let path = [behaviour_path(&owner), path, path![list.len() - 1]].concat();
                workspace.go_to(project, &path);
            });
        }
    }
}

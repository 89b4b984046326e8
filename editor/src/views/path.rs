//! A path over the playfield and its surroundings.

use curtain_runtime::math::{Vec2, vec2};
use curtain_shared::model::{Generator, Value};
use curtain_shared::part::Part;
use curtain_shared::sample::Sample;
use curtain_view::scene::Moment;
use curtain_view::screen::Screen;
use egui::{Align2, Color32, FontId, Rect, Shape, StrokeKind, Ui};

use crate::context::{Command, Context};
use crate::edits::paths::{self, PRESETS, Points};
use crate::edits::{events, parts};
use crate::panels::preview;
use crate::playtest::preview::{Opening, Preview};
use crate::widgets::theme::OVER_ART;
use crate::widgets::{self, Icon, Theme, dragged_to, icon_button};

#[derive(Default)]
pub struct PathView {
    /// Where the playfield is. It fits the points anew whenever nothing is dragged.
    screen: Option<Screen>,
    preview: Preview,
}

/// The path that is being edited.
struct Route<'a> {
    owner: Option<&'a Part>,
    parameter: &'a str,
    points: Points,
    /// Where each point is for the first enemy, before any mirroring.
    places: Vec<Vec2>,
    /// The playfield's width, where the generator is mirrored.
    mirror: Option<f32>,
}

/// A mark on the curve for each of this many ticks.
const MARK_EVERY: u32 = 30;
const TURN: f32 = 15.0;

impl PathView {
    pub fn is_busy(&self) -> bool {
        self.preview.is_busy()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, owner: Option<&Part>, parameter: &str) {
        let project = cx.project;
        let middle = cx.project.settings.screen_cells().0 / 2.0;
        let wave = match owner {
            Some(Part::Named(_, name)) => Some((Generator { class: name.clone(), ..Generator::default() }, middle)),
            _ => cx.stage().and_then(|stage| {
                events::selected(stage, &cx.workspace.selection)
                    .find_map(|event| Some((event.generator()?.clone(), event.at.0)))
            }),
        };
        let subject = wave.as_ref().and_then(|wave| Route::of(cx, owner, parameter, wave));
        let Some(subject) = subject else {
            return widgets::empty_state(ui, "This has no path. Press Escape to go back.");
        };
        let playfield = Vec2::from(project.settings.playfield);
        super::toolbar(ui, |ui| subject.tools(ui, cx, playfield));

        let rect = ui.available_rect_before_wrap();
        let response = widgets::canvas(ui, rect, "Path");
        let screen = match self.screen {
            Some(held) if ui.input(|input| input.pointer.any_down()) => held,
            _ => subject.fit(rect, playfield),
        };
        self.screen = Some(screen);
        let mut clipped = ui.new_child(egui::UiBuilder::new().max_rect(rect));
        clipped.shrink_clip_rect(rect);
        let opening = Opening { mark_every: Some(MARK_EVERY), ..Opening::default() };
        self.preview.follow(ui.ctx(), cx.build, preview::subject(cx, wave), opening);
        if let Some(cause) = self.preview.failure() {
            widgets::empty_state(&mut clipped, cause);
        }
        self.preview.animate(ui.ctx());
        if let Some((game, world)) = self.preview.moment() {
            screen.paint_world(&clipped, &Moment { progress: self.preview.progress(), ..Moment::still(game, world) });
        }
        clipped.painter().rect_stroke(screen.rect, 0.0, (1.0, ui.visuals().weak_text_color()), StrokeKind::Outside);
        subject.paint_curve(&clipped, &screen);
        paint_marks(&clipped, &screen, self.preview.marks());
        subject.handles(&clipped, cx, &screen);
        if response.double_clicked()
            && let Some(at) = response.interact_pointer_pos()
        {
            subject.change(cx, "Add a path point", |points| {
                paths::insert(points, &subject.places, subject.shown(screen.to_playfield(at)));
            });
        }
        if response.contains_pointer() {
            cx.workspace.hint = "Drag a point · Double-click to add one · Right-click one to remove it · The grey points only shape the ends";
        }
    }
}

/// Every second mark is a whole second, and is labelled.
fn paint_marks(ui: &Ui, screen: &Screen, marks: &[Vec2]) {
    for (index, at) in marks.iter().enumerate().skip(1) {
        let at = screen.from_playfield(*at);
        let ink = if screen.rect.contains(at) { Color32::WHITE } else { ui.visuals().text_color() };
        if index % 2 == 1 {
            ui.painter().circle_filled(at, 1.8, ink);
            continue;
        }
        ui.painter().circle_filled(at, 3.0, ink);
        let label = format!("{} s", index / 2);
        ui.painter().text(at + egui::vec2(6.0, 0.0), Align2::LEFT_CENTER, label, FontId::proportional(11.0), ink);
    }
}

impl<'a> Route<'a> {
    fn of(
        cx: &Context,
        owner: Option<&'a Part>,
        parameter: &'a str,
        (generator, column): &(Generator, f64),
    ) -> Option<Self> {
        let settings = &cx.project.settings;
        let class =
            owner.map_or_else(|| cx.project.class(&generator.class), |owner| parts::resolve(cx.project, owner))?;
        let Value::Path(points) = class.value(parameter, &generator.overrides)? else { return None };
        let width = f64::from(settings.playfield.0);
        let x = column * f64::from(settings.tile.0);
        let sample = Sample::new(
            cx.project,
            &class,
            &generator.overrides,
            if generator.mirror { width - x } else { x },
            generator.count,
        );
        let value = |num| sample.num(num).ok().filter(|value| value.is_finite()).unwrap_or(0.0).clamp(-1e6, 1e6) as f32;
        let places = points.iter().map(|(x, y)| vec2(value(x), value(y))).collect();
        Some(Self {
            owner,
            parameter,
            points: points.clone(),
            places,
            mirror: generator.mirror.then_some(width as f32),
        })
    }

    /// From a point as it is written to where it is on the playfield, or back.
    fn shown(&self, place: Vec2) -> Vec2 {
        self.mirror.map_or(place, |width| vec2(width - place.x, place.y))
    }

    fn fit(&self, space: Rect, playfield: Vec2) -> Screen {
        let field = Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(playfield.x, playfield.y));
        let places = self.places.iter().map(|place| self.shown(*place));
        let bounds = places.fold(field.expand2(field.size() * 0.15), |bounds, at| {
            bounds.union(Rect::from_pos(egui::pos2(at.x, at.y)))
        });
        let scale = (space.shrink(16.0).size() / bounds.size()).min_elem().max(1e-4);
        Screen::new(
            Rect::from_min_size(space.center() - bounds.center().to_vec2() * scale, field.size() * scale),
            scale,
        )
    }

    fn change(&self, cx: &mut Context, label: &str, change: impl FnOnce(&mut Points)) {
        let mut points = self.points.clone();
        let name = self.parameter.to_owned();
        change(&mut points);
        let value = Value::Path(points);
        match self.owner.cloned() {
            Some(owner) => cx.edit(label, move |project, _| {
                if let Some(class) = parts::behaviour_mut(project, &owner) {
                    class.values.insert(name, value);
                }
            }),
            None => cx.edit_stage(label, move |stage, workspace| {
                events::change(stage, &workspace.selection, |event| {
                    if let Some(generator) = event.generator_mut() {
                        generator.overrides.insert(name.clone(), value.clone());
                    }
                });
            }),
        }
    }

    fn tools(&self, ui: &mut Ui, cx: &mut Context, playfield: Vec2) {
        if widgets::primary_button(ui, "Done").clicked() {
            cx.command(Command::Deselect);
        }
        ui.menu_button("Presets", |ui| {
            for preset in &PRESETS {
                if ui.button(preset.name).clicked() {
                    self.change(cx, "Use a path preset", |points| *points = preset.points(playfield));
                }
            }
        });
        let middle = playfield * 0.5;
        let turn = if self.mirror.is_some() { -TURN } else { TURN };
        let turned = |degrees: f32| move |at: Vec2| middle + (at - middle).turned(Vec2::from_degrees(degrees));
        let moves: [(_, _, &dyn Fn(Vec2) -> Vec2); 4] = [
            (Icon::FlipHorizontal, "Flip the path left to right", &|at| vec2(playfield.x - at.x, at.y)),
            (Icon::FlipVertical, "Flip the path upside down", &|at| vec2(at.x, playfield.y - at.y)),
            (Icon::Reset, "Rotate the path anticlockwise", &turned(-turn)),
            (Icon::Rotate, "Rotate the path clockwise", &turned(turn)),
        ];
        for (icon, name, to) in moves {
            if icon_button(ui, icon, name).clicked() {
                self.change(cx, name, |points| paths::transform(points, &self.places, to));
            }
        }
        if ui.button("Reverse").on_hover_text("Fly it the other way").clicked() {
            self.change(cx, "Reverse the path", |points| points.reverse());
        }
    }

    fn paint_curve(&self, ui: &Ui, screen: &Screen) {
        let on_screen = |at: Vec2| screen.from_playfield(self.shown(at));
        ui.painter().line(
            paths::curve(&self.places).into_iter().map(|(_, at)| on_screen(at)).collect(),
            (2.0, Theme::of(ui).accent),
        );
        for end in [self.places.first_chunk::<2>(), self.places.last_chunk()].into_iter().flatten() {
            ui.painter().extend(Shape::dashed_line(
                &end.map(|at| on_screen(at).max(ui.clip_rect().min).min(ui.clip_rect().max)),
                (1.0, Color32::GRAY),
                4.0,
                4.0,
            ));
        }
    }

    fn handles(&self, ui: &Ui, cx: &mut Context, screen: &Screen) {
        // The outer two go first, and so lie under the ends that they may share a place with.
        let last = self.places.len().saturating_sub(1);
        for index in [0, last].into_iter().chain(1..last).filter(|index| *index < self.places.len()) {
            let colour = match index {
                1 => OVER_ART.good,
                _ if index == 0 || index == last => Color32::GRAY,
                _ => OVER_ART.accent,
            };
            let response = widgets::handle(
                ui,
                screen.from_playfield(self.shown(self.places[index])),
                &format!("Point {}", index + 1),
                colour,
            );
            if let Some(to) = dragged_to(&response).map(|to| self.shown(screen.to_playfield(to))) {
                self.change(cx, "Move a path point", |points| {
                    paths::move_point(&mut points[index], to - self.places[index]);
                });
            }
            if response.secondary_clicked() && self.points.len() > 4 {
                self.change(cx, "Remove a path point", |points| _ = points.remove(index));
            } else if response.secondary_clicked() {
                cx.notice("A path keeps at least four points.");
            }
        }
    }
}

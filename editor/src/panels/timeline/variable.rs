//! The lane that plots the score or one of the game's variables.

use curtain_runtime::run::{Break, Plot};
use curtain_shared::formula;
use curtain_shared::model::{Num, Readout};
use egui::{Align2, Rect, Ui, pos2};

use super::kept::Kept;
use super::plots::{STEP, columns, paint_columns};
use super::{FONT, Lane};
use crate::playtest::Forecast;
use crate::widgets::Theme;
use crate::words::rounded;

#[derive(Default)]
pub struct VariableLane {
    /// Without one, or if that is gone, it is the first that changes in the run, or else the score.
    chosen: Option<String>,
    layout: Kept<Layout>,
}

#[derive(Default)]
struct Layout {
    /// Of the plot among the run's.
    index: usize,
    most: f64,
    columns: Vec<Rect>,
    /// Each with its variable's name.
    breaks: Vec<(Break, String)>,
}

/// No variable can have this name.
const SCORE: &str = "score";

impl VariableLane {
    /// `title` is the place for the list to choose from. Returns a tooltip.
    pub fn show(&mut self, ui: &mut Ui, lane: &Lane, title: Rect) -> Option<String> {
        let variables = &lane.forecast.game.project.settings.variables;
        let plots = &lane.forecast.plots;
        let names: Vec<&str> = variables.keys().map(String::as_str).take(plots.len() - 1).chain([SCORE]).collect();
        let Layout { index, most, columns, breaks } =
            self.layout.get(lane, || lay_out(lane, &names, self.chosen.as_deref()));
        let name = names[*index];
        let plot = &plots[*index];
        let theme = Theme::of(ui);
        paint_columns(lane, columns, theme.good.gamma_multiply(0.55));

        let mut tip = lane.hover.map(|at| {
            let value = plot.at(lane.axis.tick_at(at.x) as u32);
            format!("{name} is {}\nAt most {}", rounded(value), rounded(*most))
        });
        let mut labelled_to = f32::MIN;
        for (fall, whose) in breaks {
            let x = lane.axis.x_of(fall.tick);
            let from = rounded(fall.from);
            let (colour, label) =
                if whose == name { (theme.error, from.clone()) } else { (theme.warning, format!("{whose} {from}")) };
            lane.painter.vline(x, lane.rect.y_range(), (1.5, colour));
            if x > labelled_to {
                labelled_to =
                    lane.painter.text(pos2(x + 3.0, lane.rect.top()), Align2::LEFT_TOP, label, FONT, colour).right();
            }
            if lane.hover.is_some_and(|at| (at.x - x).abs() <= 4.0) {
                tip = Some(format!("{whose} breaks here, at {from}"));
            }
        }
        self.choose(ui, title, &names, name);
        tip
    }

    fn choose(&mut self, ui: &mut Ui, place: Rect, names: &[&str], current: &str) {
        let button = super::lane_button(ui, place, current, Theme::of(ui).good);
        let button = button.accessible_name("Plotted variable").on_hover_text("Choose what is plotted");
        egui::Popup::menu(&button).show(|ui| {
            egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                for name in names {
                    if ui.selectable_label(*name == current, *name).clicked() {
                        self.chosen = Some((*name).to_owned());
                        self.layout = Kept::default();
                    }
                }
            });
        });
    }
}

fn lay_out(lane: &Lane, names: &[&str], chosen: Option<&str>) -> Layout {
    let plots = &lane.forecast.plots;
    let chosen = names.iter().position(|name| Some(*name) == chosen);
    let index = chosen.or_else(|| plots.iter().position(Plot::ever_changes)).unwrap_or(plots.len() - 1);
    let plot = &plots[index];
    let (least, most) = plot.extent(0..u32::MAX);
    let least = least.min(0.0);
    let y_of =
        |value: f64| lane.rect.bottom() - ((value - least) / (most - least).max(1e-9)) as f32 * lane.rect.height();
    let columns = columns(lane).map(|(x, ticks)| {
        let (_, peak) = plot.extent(ticks.start as u32..ticks.end as u32);
        Rect::from_two_pos(pos2(x - STEP / 2.0, y_of(peak)), pos2(x + STEP / 2.0, y_of(0.0)))
    });
    Layout { index, most, columns: columns.collect(), breaks: breaks(lane.forecast, names[index]) }
}

/// Those of the plotted variable, and of any that the HUD writes out, in order. The others are only a rule's bookkeeping.
fn breaks(forecast: &Forecast, plotted: &str) -> Vec<(Break, String)> {
    let project = &forecast.game.project;
    let mut wanted = vec![plotted];
    for element in &project.hud.elements {
        if let Readout::Number { value: Num::Formula(text), .. } = &element.shows {
            wanted.extend(formula::names_in(text));
        }
    }
    let mut all = Vec::new();
    let of_variables = &forecast.plots[..forecast.plots.len() - 1];
    for ((name, variable), plot) in project.settings.variables.iter().zip(of_variables) {
        if wanted.contains(&name.as_str()) {
            all.extend(plot.breaks(variable.initial).map(|fall| (fall, name.clone())));
        }
    }
    all.sort_by_key(|(fall, _)| fall.tick);
    all
}

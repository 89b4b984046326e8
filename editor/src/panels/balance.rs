//! The bot's reports: how each ship fares at each rank, and the warnings that only playing can show.

use curtain_runtime::balance::{self, Cell, Plan};
use curtain_runtime::journal::Cause;
use curtain_runtime::lint;
use curtain_runtime::pilot::{PilotKind, Skill};
use curtain_runtime::trace::clock;
use curtain_shared::error::Error;
use curtain_shared::model::Rank;
use curtain_shared::part::{Folder, Part};
use curtain_shared::problem::Problem;
use egui::{RichText, Ui, vec2};

use crate::background::Task;
use crate::context::{Context, Prompt};
use crate::widgets::{self, Theme};
use crate::words::counted;

pub struct BalancePanel {
    skill: Skill,
    seeds: u32,
    all_stages: bool,
    running: Option<Task<Result<Report, Error>>>,
    report: Option<Report>,
    checking: Option<Task<Played>>,
    played: Played,
}

/// The warnings that playing has shown.
#[derive(Default)]
struct Played {
    revision: u64,
    problems: Vec<Problem>,
}

struct Report {
    revision: u64,
    skill: Skill,
    cells: Vec<Cell>,
}

/// A cell opens its run this many ticks before the first death.
const LEAD_IN: u32 = 90;

impl Default for BalancePanel {
    fn default() -> Self {
        Self {
            skill: Skill::Average,
            seeds: 10,
            all_stages: false,
            running: None,
            report: None,
            checking: None,
            played: Played::default(),
        }
    }
}

impl BalancePanel {
    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.checking.is_some()
    }

    /// Takes in what has finished, whichever tab shows.
    pub fn poll(&mut self, cx: &mut Context) {
        match Task::finish(&mut self.running) {
            Some(Ok(Ok(report))) => self.report = Some(report),
            Some(Ok(Err(error))) => {
                cx.prompt(Prompt::Error { title: "The bot's runs failed", text: error.to_string() });
            }
            Some(Err(panicked)) => {
                cx.prompt(Prompt::Error { title: "The bot's runs failed", text: panicked.to_string() });
            }
            None => {}
        }
        match Task::finish(&mut self.checking) {
            Some(Ok(played)) => {
                cx.notice(format!("The pilots' runs added {}.", counted(played.problems.len(), "warning")));
                self.played = played;
            }
            Some(Err(panicked)) => cx.prompt(Prompt::Error { title: "The check failed", text: panicked.to_string() }),
            None => {}
        }
    }

    pub fn toolbar(&mut self, ui: &mut Ui, cx: &Context) {
        if show_progress(ui, &mut self.running) {
            return;
        }
        if widgets::primary_button(ui, "Run the bot").clicked() {
            let stages = if self.all_stages { Vec::new() } else { vec![cx.workspace.stage.clone()] };
            let plan = Plan { stages, skill: self.skill, seeds: self.seeds };
            let build = cx.build.clone();
            let revision = cx.document.revision();
            self.running = Some(Task::spawn(ui.ctx(), move |progress| {
                let cells = balance::run(build.game(), &plan, progress)?;
                Ok(Report { revision, skill: plan.skill, cells })
            }));
        }
        widgets::choice(ui, "Skill", 80.0, &mut self.skill, &Skill::ALL, Skill::label);
        ui.add(egui::DragValue::new(&mut self.seeds).range(1..=100).suffix(" runs each"))
            .accessible_name("Seeds")
            .on_hover_text("Each run is another player of that skill");
        ui.checkbox(&mut self.all_stages, "All stages");
        if self.report.as_ref().is_some_and(|report| report.revision != cx.document.revision()) {
            ui.label(RichText::new("The project has changed since this run.").color(Theme::of(ui).warning));
        }
    }

    pub fn play_check_button(&mut self, ui: &mut Ui, cx: &Context) {
        let help = "Lets pilots play every stage, to find long lulls and waves that never threaten";
        if !show_progress(ui, &mut self.checking) && ui.button("Check by playing").on_hover_text(help).clicked() {
            let build = cx.build.clone();
            let revision = cx.document.revision();
            self.checking = Some(Task::spawn(ui.ctx(), move |progress| Played {
                revision,
                problems: lint::lint_by_playing(build.game(), progress),
            }));
        }
    }

    /// They last until the next edit, which may have moved what they point at.
    pub fn played_problems(&self, cx: &Context) -> &[Problem] {
        if self.played.revision == cx.document.revision() { &self.played.problems } else { &[] }
    }

    pub fn show(&self, ui: &mut Ui, cx: &mut Context) {
        let Some(report) = self.report.as_ref().filter(|report| !report.cells.is_empty()) else {
            return widgets::empty_state(
                ui,
                "Run the bot to see how each ship fares at each rank and difficulty. A cell opens its run just before the first death.",
            );
        };
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            egui::Grid::new("balance").spacing(vec2(6.0, 2.0)).show(ui, |ui| {
                ui.strong("Stage and ship");
                for rank in Rank::ALL {
                    ui.strong(format!("Rank {}", rank.letter()));
                }
                ui.strong("Deadliest");
                ui.end_row();
                let is_same_row =
                    |a: &Cell, b: &Cell| a.stage == b.stage && a.difficulty == b.difficulty && a.ship == b.ship;
                for row in report.cells.chunk_by(is_same_row) {
                    let mut names = vec![&*row[0].stage, &row[0].difficulty, &row[0].ship];
                    names.retain(|name| !name.is_empty());
                    ui.label(names.join(" · "));
                    for cell in row {
                        show_cell(ui, cx, cell, report.skill);
                    }
                    ui.vertical(|ui| culprits(ui, cx, row));
                    ui.end_row();
                }
            });
        });
    }
}

/// Says whether the task is running.
fn show_progress<T>(ui: &mut Ui, task: &mut Option<Task<T>>) -> bool {
    let Some(running) = task else { return false };
    ui.add(egui::ProgressBar::new(running.progress.fraction()).desired_width(180.0).show_percentage());
    ui.ctx().request_repaint_after_secs(0.1);
    if ui.button("Cancel").clicked() {
        *task = None;
    }
    true
}

fn show_cell(ui: &mut Ui, cx: &mut Context, cell: &Cell, skill: Skill) {
    let theme = Theme::of(ui);
    let tally = cell.tally;
    let if_cleared = if tally.lives_lost == 0.0 { theme.scrolling } else { theme.waiting };
    let colour = if tally.clear_rate < 1.0 { theme.stopped } else { if_cleared };
    let text = format!("{} clear\n{} lost", tally.clear_text(), tally.lives_text());
    let button = ui.add(egui::Button::new(text).fill(colour.gamma_multiply(0.4)).min_size(vec2(142.0, 0.0)));
    let help = format!(
        "From {}, with 95% intervals\nBombs used {:.1}\nTime {}\nScore {:.0}\nClick to watch {}.",
        counted(tally.runs as usize, "run"),
        tally.bombs_used,
        clock(tally.ticks as u32),
        tally.score,
        if cell.first_death.is_some() { "the first death" } else { "a run without a death" },
    );
    if button
        .accessible_name(format!("{} {} {} at rank {}", cell.stage, cell.difficulty, cell.ship, cell.rank.letter()))
        .on_hover_text(help)
        .clicked()
    {
        cx.workspace.open_part(&Part::Named(Folder::Stages, cell.stage.clone()));
        if let Some(deadliest) = cell.deaths.first().filter(|death| !death.generator.is_empty()) {
            cx.workspace.select(&deadliest.generator);
        }
        cx.playtest.open_run(
            cell.setup.clone(),
            PilotKind::Bot(skill),
            Vec::new(),
            cell.first_death.unwrap_or(0).saturating_sub(LEAD_IN),
        );
    }
}

/// What killed most often across a row.
fn culprits(ui: &mut Ui, cx: &mut Context, row: &[Cell]) {
    let causes = row.iter().flat_map(|cell| &cell.causes);
    let blames = causes.flat_map(|cause| std::iter::repeat_n(&cause.blame, cause.count as usize));
    ui.spacing_mut().item_spacing.y = 0.0;
    for Cause { blame, count } in Cause::ranked(blames).into_iter().take(2) {
        if ui.link(format!("{blame} ({count})")).clicked() {
            cx.workspace.open_part(&Part::Named(Folder::Stages, row[0].stage.clone()));
            cx.workspace.show_event(cx.project, &blame.generator);
        }
    }
}

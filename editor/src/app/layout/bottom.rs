//! The tabs of the bottom panel.

use egui::Ui;

use super::Panels;
use crate::context::{BottomTab, Context};
use crate::{panels, widgets};

impl Panels {
    pub(super) fn bottom(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.horizontal(|ui| {
            let problems = if cx.problems.is_empty() {
                "Problems".to_owned()
            } else {
                format!("Problems ({})", cx.problems.len())
            };
            let tabs = [
                (BottomTab::Timeline, "Timeline"),
                (BottomTab::Events, "Event table"),
                (BottomTab::Problems, &problems),
                (BottomTab::Balance, "Balance"),
                (BottomTab::Compare, "Compare"),
                (BottomTab::Sweep, "Sweep"),
                (BottomTab::Testers, "Testers"),
                (BottomTab::History, "History"),
                (BottomTab::Gallery, "Gallery"),
            ];
            let has_own_timeline = cx.workspace.view.scope().is_some();
            if has_own_timeline && widgets::icon_button(ui, widgets::Icon::Remove, "Close this panel").clicked() {
                cx.workspace.bottom = BottomTab::Timeline;
            }
            for (tab, label) in tabs.into_iter().filter(|(tab, _)| !(has_own_timeline && tab.is_about_stages())) {
                if widgets::tab(ui, label, cx.workspace.bottom == tab) {
                    cx.workspace.bottom = tab;
                }
            }
            ui.separator();
            match cx.workspace.bottom {
                BottomTab::Timeline => self.timeline.toolbar(ui, cx),
                BottomTab::Events => self.events.toolbar(ui),
                BottomTab::Balance => self.balance.toolbar(ui, cx),
                BottomTab::Problems => self.balance.play_check_button(ui, cx),
                BottomTab::Gallery => self.gallery.toolbar(ui, cx),
                BottomTab::Compare => panels::compare::toolbar(ui, cx),
                BottomTab::Sweep => panels::sweep::toolbar(ui, cx),
                BottomTab::Testers => self.testers.toolbar(ui, cx),
                BottomTab::History => {}
            }
        });
        let rect = ui.available_rect_before_wrap();
        let mut body = ui.new_child(egui::UiBuilder::new().max_rect(rect));
        body.shrink_clip_rect(rect.expand(2.0));
        match cx.workspace.bottom {
            BottomTab::Timeline => self.timeline.show(&mut body, cx),
            BottomTab::Events => self.events.show(&mut body, cx),
            BottomTab::Problems => panels::problems::show(&mut body, cx, self.balance.played_problems(cx)),
            BottomTab::Balance => self.balance.show(&mut body, cx),
            BottomTab::Gallery => self.gallery.show(&mut body, cx),
            BottomTab::Compare => panels::compare::show(&mut body, cx),
            BottomTab::Sweep => panels::sweep::show(&mut body, cx),
            BottomTab::Testers => self.testers.show(&mut body, cx),
            BottomTab::History => panels::history::show(&mut body, cx),
        }
        ui.advance_cursor_after_rect(rect);
    }
}

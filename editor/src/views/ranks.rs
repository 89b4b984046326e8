//! The rank table.

use curtain_shared::model::{PerRank, Rank, RankTable};
use curtain_shared::path;
use curtain_shared::reflect::Reflect;
use egui::{Align, Layout, Ui};
use egui_extras::{Column, TableBuilder};

use crate::context::Context;
use crate::form::number;
use crate::widgets::{self, Icon, icon_button};

pub fn show(ui: &mut Ui, cx: &mut Context) {
    super::page(ui, "Ranks", "What each rank gives, for every ship.", |ui| {
        let mut draft = RankTable::clone(&cx.project.ranks);
        let mut changed = None;
        let ranks: &mut dyn Reflect = &mut draft;
        let width = ((ui.available_width() - 150.0) / 5.0).clamp(30.0, 90.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        let table =
            TableBuilder::new(ui).striped(true).vscroll(false).cell_layout(Layout::left_to_right(Align::Center));
        let table = table
            .column(Column::exact(84.0))
            .columns(Column::exact(width), 5)
            .column(Column::exact(24.0))
            .header(24.0, |mut header| {
                for title in std::iter::once("").chain(Rank::ALL.map(Rank::letter)) {
                    header.col(|ui| {
                        ui.centered_and_justified(|ui| ui.strong(title));
                    });
                }
            });
        table.body(|mut body| {
            for (index, field) in ranks.fields().iter().enumerate() {
                body.row(36.0, |mut row| {
                    row.col(|ui| {
                        ui.vertical(|ui| {
                            ui.spacing_mut().item_spacing.y = 0.0;
                            ui.label(field.label()).on_hover_text(field.help);
                            ui.small(egui::RichText::new(field.unit).weak());
                        });
                    });
                    let plain = curtain_shared::reflect::FieldInfo { unit: "", ..*field };
                    for (rank, value) in
                        Rank::ALL.iter().zip(ranks.child_mut(index).downcast_mut::<PerRank>().into_iter().flatten())
                    {
                        let name = format!("{} at rank {}", field.label(), rank.letter());
                        let is_unused = field.per_upgrade && *rank == Rank::D;
                        row.col(|ui| {
                            if !is_unused && number(ui, value, &name, &plain, width) {
                                changed = Some(field);
                            }
                        });
                    }
                    row.col(|ui| {
                        if !ranks.is_default(index)
                            && icon_button(ui, Icon::Reset, &format!("Reset {}", field.label())).clicked()
                        {
                            ranks.reset(index);
                            changed = Some(field);
                        }
                    });
                });
            }
        });
        if let Some(field) = changed {
            cx.replace(&format!("Change the {} ranks", field.name), path!["ranks"], draft);
        }
        ui.add_space(8.0);
        widgets::note(
            ui,
            "Power has no row: each emitter lists the ranks at which it fires. A ship's Power ranks tab shows them side by side.",
        );
    });
}

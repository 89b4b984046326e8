//! Beside the picture: the shelf of classes, and the tree of parts.

use curtain_shared::check::carries;
use curtain_shared::model::{Attachment, Map, Project, Role};
use curtain_shared::part::{Folder, Part};
use curtain_view::art::SpriteArt;
use egui::{Align2, Button, FontId, RichText, Sense, StrokeKind, Ui, vec2};

use super::{DraggedClass, Subject, piece};
use crate::context::Context;
use crate::edits::assembly;
use crate::widgets::theme::OVER_ART;
use crate::widgets::{self, Theme};

/// A row of the tree, on its way to another.
struct DraggedPart(String);

const TILE: egui::Vec2 = vec2(54.0, 42.0);
const CAPTION: f32 = 15.0;

/// The classes that are made to be parts come first, the most fitting ones ahead.
pub fn shelf(ui: &mut Ui, cx: &mut Context, subject: Subject) {
    let project = cx.project;
    let own_name = subject.class.lineage[0].name;
    let is_ship = matches!(subject.owner, Part::Named(Folder::Ships, _));
    let usual: &[&str] = if is_ship { &["option"] } else { &["pod", "cannon", "armour"] };
    let mut classes: Vec<_> = project.class_names().filter_map(|name| project.class(name)).collect();
    classes.retain(|class| class.class().role != Role::Bomb && !carries(project, class.lineage[0].name, own_name));
    classes.sort_by_key(|class| (!usual.contains(&class.lineage[0].name), class.class().role != Role::Part));
    egui::ScrollArea::horizontal().id_salt("shelf").show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for class in &classes {
                let name = class.lineage[0].name;
                let response = tile(ui, project, name, class.sprite(&Map::default()));
                response.dnd_set_drag_payload(DraggedClass(name.to_owned()));
                if response.clicked() {
                    let on = subject.selected(cx).unwrap_or_default().to_owned();
                    subject.add(cx, Attachment { class: name.to_owned(), on, ..Attachment::default() });
                }
                if response.hovered() {
                    cx.workspace.hint = "Drag it onto the hull or a part · Click to put it on what is selected";
                }
                response.on_hover_text(format!("{name}\n{}", class.class().help).trim_end());
            }
        });
        // Room for the scroll bar, which would cover the names.
        ui.add_space(4.0);
    });
}

fn tile(ui: &mut Ui, project: &Project, name: &str, sprite: &str) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(TILE + vec2(0.0, CAPTION), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Attach {name}")));
    if ui.is_rect_visible(rect) {
        let picture = rect.with_max_y(rect.top() + TILE.y);
        let outline = (f32::from(response.hovered()), Theme::of(ui).accent);
        ui.painter().rect(picture, 4.0, OVER_ART.canvas, outline, StrokeKind::Inside);
        if !sprite.is_empty() {
            SpriteArt::find(project, sprite).paint(ui.painter(), picture.shrink(3.0), 0, 1.5);
        }
        let font = FontId::proportional(11.0);
        ui.painter_at(rect).text(rect.center_bottom(), Align2::CENTER_BOTTOM, name, font, ui.visuals().text_color());
    }
    response
}

pub fn tree(ui: &mut Ui, cx: &mut Context, subject: Subject) {
    let class = subject.class;
    widgets::heading(ui, "Parts", |_| {});
    let mut order = class.part_tree();
    let in_tree = order.len();
    // Those that sit on each other are listed last, so that they can be dragged back onto the hull.
    let strays: Vec<_> = (0..class.parts.len()).filter(|part| !order.contains(part)).collect();
    order.extend(strays);
    egui::ScrollArea::vertical().id_salt("tree").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        row(ui, cx, subject, "", 0);
        for (place, part) in order.into_iter().enumerate() {
            let line = std::iter::successors(Some(part), |part| class.parent_of_part(*part));
            let depth = if place < in_tree { line.count() } else { 0 };
            if let Some((name, _)) = class.parts.get_index(part) {
                row(ui, cx, subject, name, depth);
            }
        }
    });
}

/// The hull's for an empty name.
fn row(ui: &mut Ui, cx: &mut Context, subject: Subject, name: &str, depth: usize) {
    let shown = if name.is_empty() { "Hull" } else { name };
    let is_inherited = subject.class.parts.get(name).is_some_and(|(from, _)| *from > 0);
    let text = if is_inherited { RichText::new(shown).weak() } else { RichText::new(shown) };
    let button = Button::selectable(cx.workspace.piece == piece(name), text).truncate();
    let line = ui.horizontal(|ui| {
        ui.add_space(10.0 * depth.min(6) as f32);
        ui.add(button.sense(Sense::click_and_drag())).accessible_name(format!("{shown} in the tree"))
    });
    let response = line.inner;
    if response.clicked() {
        cx.workspace.piece = piece(name);
    }
    if !subject.is_own {
        return;
    }
    if !name.is_empty() {
        response.dnd_set_drag_payload(DraggedPart(name.to_owned()));
        if response.hovered() {
            cx.workspace.hint = "Drag it onto the part that is to carry it";
        }
    }
    let Some(dragged) = response.dnd_hover_payload::<DraggedPart>() else { return };
    if assembly::is_within(subject.class, name, &dragged.0) {
        return;
    }
    ui.painter().rect_stroke(response.rect, 4.0, (1.5, Theme::of(ui).accent), StrokeKind::Inside);
    if response.dnd_release_payload::<DraggedPart>().is_some() {
        let owner = subject.owner.clone();
        let parent = name.to_owned();
        cx.edit("Put a part on another", move |project, workspace| {
            assembly::put_on(project, &owner, &dragged.0, &parent);
            workspace.piece = piece(&dragged.0);
        });
    }
}

//! The handles that the model's fields declare.

use curtain_runtime::math::{Shape, Vec2, vec2};
use curtain_shared::model::{Num, Point};
use curtain_shared::reflect::{FieldInfo, Group, Handle, Reflect, words};
use egui::Ui;

use super::Handles;
use crate::widgets::theme::OVER_ART;

/// More would cover the picture.
const MOST_OWNERS: usize = 24;

/// What a record's handles are measured from.
#[derive(Clone, Default)]
struct Place {
    origin: Vec2,
    degrees: f32,
    /// The nearest record that has an offset, such as "emitter 2".
    owner: Option<String>,
}

impl Handles<'_> {
    /// Handles for the fields of a record that are in the wanted groups, and for all inside those.
    pub fn fields(&mut self, ui: &Ui, record: &mut dyn Reflect, is_wanted: fn(Group) -> bool) {
        self.value(ui, record, &Place::default(), is_wanted);
    }

    fn value(&mut self, ui: &Ui, value: &mut dyn Reflect, outer: &Place, is_wanted: fn(Group) -> bool) {
        if self.owners.len() >= MOST_OWNERS {
            return;
        }
        let place = self.place_of(value, outer);
        for index in 0..value.child_count() {
            match value.fields().get(index) {
                Some(field) if field.no_handles || !is_wanted(field.group) => {}
                Some(field @ FieldInfo { handle: Some(handle), .. }) => {
                    self.field(ui, value.child_mut(index), field, *handle, &place);
                }
                _ => self.value(ui, value.child_mut(index), &place, Group::is_in_form),
            }
        }
        // Last, so that it lies on top of the arms that start from it.
        self.offset(ui, value, &place, outer);
    }

    fn place_of(&mut self, record: &dyn Reflect, outer: &Place) -> Place {
        let mut place = outer.clone();
        for (index, field) in record.fields().iter().enumerate() {
            let value = record.child(index);
            match field.handle {
                Some(Handle::Offset) => place.origin += point_of(value),
                Some(Handle::OffsetX) => place.origin.x += self.number_of(value),
                Some(Handle::OffsetY) => place.origin.y += self.number_of(value),
                Some(Handle::Angle) => place.degrees = self.number_of(value),
                Some(Handle::Arc | Handle::Radius | Handle::Size) | None => {}
            }
        }
        if let Some(variant) = record.variant_info().filter(|variant| variant.fields.iter().any(is_offset)) {
            self.owners.push(variant.name);
            let number = self.owners.iter().filter(|name| **name == variant.name).count();
            place.owner = Some(format!("{} {number}", words(variant.name).to_lowercase()));
        }
        place
    }

    fn field(&mut self, ui: &Ui, value: &mut dyn Reflect, field: &FieldInfo, handle: Handle, place: &Place) {
        let name = place.owner.as_ref().map_or_else(|| field.label(), |owner| format!("{handle:?} of {owner}"));
        let Place { origin, degrees, .. } = *place;
        // A shape with a place of its own is a hitbox. One that only surrounds the sprite is harmless.
        let shape_colour = if place.owner.is_some() { OVER_ART.error } else { OVER_ART.good };
        let number = self.number_of(value);
        let can_drag = fixed_number(value).is_some();
        match handle {
            Handle::Offset | Handle::OffsetX | Handle::OffsetY => {}
            Handle::Angle => {
                if can_drag && let Some(to) = self.direction(ui, origin, degrees, &name, OVER_ART.waiting) {
                    set_number(value, to, field);
                }
            }
            Handle::Arc => {
                if can_drag && number.abs() < 360.0 {
                    self.line(origin, self.tip(origin, degrees - number / 2.0), OVER_ART.bullets);
                    if let Some(edge) = self.direction(ui, origin, degrees + number / 2.0, &name, OVER_ART.bullets) {
                        set_number(value, ((edge - degrees).abs() * 2.0).min(359.0), field);
                    }
                }
            }
            Handle::Radius => {
                self.outline(&Shape { offset: origin, radius: number, ..Shape::default() }, shape_colour);
                if can_drag && let Some(to) = self.point(ui, origin + vec2(number, 0.0), &name, shape_colour) {
                    set_number(value, (to - origin).length(), field);
                }
            }
            Handle::Size => {
                let half = point_of(value) * 0.5;
                self.outline(&Shape { offset: origin, half, ..Shape::default() }, shape_colour);
                if let Some(corner) = self.point(ui, origin + half, &name, shape_colour) {
                    set_point(value, (corner - origin).abs() * 2.0, field);
                }
            }
        }
    }

    /// One handle for a record's offset, which may be two fields.
    fn offset(&mut self, ui: &Ui, record: &mut dyn Reflect, place: &Place, outer: &Place) {
        let fields = record.fields().iter().enumerate().filter(|(_, field)| is_offset(field));
        let is_formula = |index: usize| matches!(record.child(index).downcast(), Some(Num::Formula(_)));
        if fields.clone().all(|(index, _)| is_formula(index)) {
            return;
        }
        let name = format!("Offset of {}", place.owner.as_deref().unwrap_or_default());
        let Some(to) = self.point(ui, place.origin, &name, OVER_ART.bullets) else { return };
        let offset = to - outer.origin;
        for (index, field) in fields {
            match field.handle {
                Some(Handle::OffsetX) => set_number(record.child_mut(index), offset.x, field),
                Some(Handle::OffsetY) => set_number(record.child_mut(index), offset.y, field),
                _ => set_point(record.child_mut(index), offset, field),
            }
        }
    }

    fn number_of(&self, value: &dyn Reflect) -> f32 {
        let of_num = || self.sample.num(value.downcast()?).ok();
        value.downcast::<f64>().copied().or_else(of_num).unwrap_or(0.0) as f32
    }
}

fn is_offset(field: &FieldInfo) -> bool {
    matches!(field.handle, Some(Handle::Offset | Handle::OffsetX | Handle::OffsetY))
}

fn point_of(value: &dyn Reflect) -> Vec2 {
    value.downcast::<Point>().copied().unwrap_or_default().into()
}

/// The number that a handle can change. A drag never replaces a formula.
fn fixed_number(value: &mut dyn Reflect) -> Option<&mut f64> {
    if value.downcast::<f64>().is_some() {
        return value.downcast_mut();
    }
    match value.downcast_mut()? {
        Num::Fixed(number) => Some(number),
        Num::Formula(_) => None,
    }
}

fn set_number(value: &mut dyn Reflect, to: f32, field: &FieldInfo) {
    if let Some(number) = fixed_number(value) {
        *number = whole_within(to, field);
    }
}

fn set_point(value: &mut dyn Reflect, to: Vec2, field: &FieldInfo) {
    value.assign(&(whole_within(to.x, field), whole_within(to.y, field)));
}

fn whole_within(number: f32, field: &FieldInfo) -> f64 {
    f64::from(number.round()).clamp(field.min, field.max)
}

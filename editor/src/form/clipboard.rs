//! An item that has been copied from a list, such as an emitter or an action, for any list of its kind.

use std::any::Any;
use std::sync::Arc;

use curtain_shared::reflect::{Reflect, Shape};
use egui::{Id, Ui};

#[derive(Clone)]
pub(super) struct Copied {
    /// The name of its type.
    kind: &'static str,
    pub value: Arc<dyn Any + Send + Sync>,
    pub description: String,
}

impl Copied {
    pub fn can_hold(item: &dyn Reflect) -> bool {
        kind_of(item.shape()).is_some()
    }

    pub fn keep(ui: &Ui, item: &dyn Reflect) {
        let Some(kind) = kind_of(item.shape()) else { return };
        let copied = Self { kind, value: item.copy().into(), description: super::describe(item) };
        ui.data_mut(|data| data.insert_temp(id(), copied));
    }

    /// What was copied last, if this list or map can take it.
    pub fn fitting(ui: &Ui, collection: &dyn Reflect) -> Option<Self> {
        let (Shape::List(item) | Shape::Map(item)) = collection.shape() else { return None };
        let copied: Self = ui.data(|data| data.get_temp(id()))?;
        (kind_of(item()) == Some(copied.kind)).then_some(copied)
    }
}

fn id() -> Id {
    Id::unique("copied item")
}

fn kind_of(shape: Shape) -> Option<&'static str> {
    if let Shape::Record(info) | Shape::Choice(info) = shape { Some(info.name) } else { None }
}
